package dev.yonder.objects.jdk;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.FieldPosition;
import java.text.ParsePosition;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the forms of the JDK's classes for which no subclass can stand, because they or their methods are final, or
 * because other code reads their fields.
 *
 * <p>A form is named by a header: the name of a class, and then whatever is fixed for the life of the object.
 */
public final class StateForms {
    private static final Set<String> NAMES = new HashSet<>();

    static {
        add("java.lang.", "StringBuilder StringBuffer");
        add("java.text.", "DateFormatSymbols DecimalFormat DecimalFormatSymbols FieldPosition ParsePosition");
        add("java.util.", "BitSet Calendar GregorianCalendar EnumMap EnumSet PriorityQueue logging.Level");
        add("java.", "net.PasswordAuthentication security.SecureRandom sql.DriverPropertyInfo");
        add("java.time.format.", "DateTimeFormatter");
        add("javax.xml.namespace.", "QName");
        add("java.awt.", AwtForms.NAMES);
        add(AtomicForms.PACKAGE, AtomicForms.NAMES);
    }

    private StateForms() {}

    /** Whether the JDK's own instances of the class of this name have a form. */
    public static boolean isMirrored(String className) {
        return NAMES.contains(className);
    }

    public static boolean isMirrored(Class<?> type) {
        return isMirrored(type.getName());
    }

    /** Whether a proxy of an interface serves better, although it is not of the class: a change costs the whole state. */
    public static boolean isLastResort(Class<?> type) {
        return type == PriorityQueue.class;
    }

    /** Returns the header of an object's form, or null if it has none. {@code enums} finds an enum by its name. */
    public static @Nullable List<?> headerOf(Object object, Function<String, Class<?>> enums) {
        Class<?> type = object.getClass();
        if (!Classes.isJdk(type)) {
            return null;
        } else if (object instanceof EnumSet<?> set) {
            return EnumForms.headerOf(set);
        } else if (object instanceof EnumMap<?, ?> map) {
            return EnumForms.headerOf(map, enums);
        } else if (object instanceof Calendar calendar) {
            return List.of(Calendar.class.getName(), calendar.getCalendarType());
        } else if (object instanceof FieldPosition position) {
            return ConstantForms.headerOf(position);
        } else if (!isMirrored(type)) {
            return null;
        } else if (object instanceof DecimalFormat || object instanceof DecimalFormatSymbols) {
            return BeanForms.headerOfNumbers(object);
        } else if (object instanceof DateTimeFormatter formatter) {
            return FormatterForm.headerOf(formatter);
        }
        return type.getName().startsWith("java.awt.") ? AwtForms.headerOf(object) : ConstantForms.headerOf(object);
    }

    /** Returns the class that a header names, which may come from a peer, without initializing it. */
    public static Class<?> classOf(List<?> header) {
        String name = Expect.string(Expect.list(header, 1).get(0));
        Class<?> type = isMirrored(name) ? Classes.ofJdk(name) : null;
        if (type == null) {
            throw unknown(name);
        }
        return type;
    }

    /** The class by which a program knows this one: {@code EnumSet} or {@code Calendar} for theirs, or else itself. */
    public static Class<?> familyOf(Class<?> type) {
        if (EnumSet.class.isAssignableFrom(type)) {
            return EnumSet.class;
        }
        return Calendar.class.isAssignableFrom(type) && Classes.isJdk(type) ? Calendar.class : type;
    }

    /** Returns the form that a header names, which may come from a peer. */
    public static StateForm open(List<?> header, Function<String, Class<?>> enums) {
        String name = Expect.string(Expect.list(header, 1).get(0));
        StateForm form = switch (name) {
            case "java.lang.StringBuilder" -> builder();
            case "java.lang.StringBuffer" -> buffer();
            case "java.text.ParsePosition" -> parsePosition();
            case "java.util.BitSet" -> bitSet();
            case "java.util.Calendar" -> CalendarForm.of(Expect.string(header.get(1)));
            case "java.util.PriorityQueue" -> QueueForm.make();
            case "java.time.format.DateTimeFormatter" -> FormatterForm.open(header);
            case "java.text.DateFormatSymbols",
                    "java.text.DecimalFormat",
                    "java.text.DecimalFormatSymbols",
                    "java.sql.DriverPropertyInfo" -> BeanForms.open(name, header);
            case "java.util.EnumSet" -> EnumForms.ofSet(header, enums);
            case "java.util.EnumMap" -> EnumForms.ofMap(header, enums);
            default ->
                name.startsWith("java.awt.")
                        ? AwtForms.open(name, header)
                        : name.startsWith(AtomicForms.PACKAGE)
                                ? AtomicForms.named(name)
                                : ConstantForms.open(name, header);
        };
        if (form == null) {
            throw unknown(name);
        }
        return form;
    }

    private static RefusedException unknown(String name) {
        return new RefusedException("the receiver cannot make a " + PeerText.printable(name));
    }

    /** This runs for a program's first proxy, where a stream would take milliseconds to link. */
    private static void add(String prefix, String names) {
        for (String name : names.split(" ", -1)) {
            NAMES.add(prefix.concat(name));
        }
    }

    private static StateForm builder() {
        return StateForm.of(
                StringBuilder.class,
                char[].class,
                chars -> new StringBuilder().append(chars),
                text -> {
                    char[] chars = new char[text.length()];
                    text.getChars(0, chars.length, chars, 0);
                    return chars;
                },
                (text, before, after) -> {
                    int same = commonPrefix(before, after);
                    text.delete(same, before.length).append(after, same, after.length - same);
                    return true;
                });
    }

    @SuppressWarnings("JdkObsolete") // Carrying it is the job.
    private static StateForm buffer() {
        return StateForm.of(
                StringBuffer.class,
                char[].class,
                chars -> new StringBuffer().append(chars),
                text -> {
                    // Only this way takes no lock, which append(proxy) holds during a call.
                    int[] units = text.chars().toArray();
                    char[] chars = new char[units.length];
                    for (int i = 0; i < chars.length; i++) {
                        chars[i] = (char) units[i];
                    }
                    return chars;
                },
                (text, before, after) -> {
                    int same = commonPrefix(before, after);
                    synchronized (text) {
                        if (text.length() != before.length) {
                            return false;
                        }
                        text.delete(same, before.length).append(after, same, after.length - same);
                        return true;
                    }
                });
    }

    private static int commonPrefix(char[] one, char[] other) {
        int first = Arrays.mismatch(one, other);
        return first < 0 ? one.length : first;
    }

    /** A state has a word for each that the set has room for, since programs loop up to {@code size()}. */
    private static StateForm bitSet() {
        return StateForm.of(
                        BitSet.class,
                        long[].class,
                        () -> new BitSet(0),
                        bits -> Arrays.copyOf(bits.toLongArray(), bits.size() / Long.SIZE),
                        (bits, words) -> {
                            int size = Math.multiplyExact(words.length, Long.SIZE);
                            if (size > bits.size()) {
                                bits.set(size - 1);
                            }
                            BitSet wanted = BitSet.valueOf(words);
                            bits.and(wanted);
                            bits.or(wanted);
                        })
                .rearranging();
    }

    private static StateForm parsePosition() {
        return StateForm.of(
                ParsePosition.class,
                int[].class,
                () -> new ParsePosition(0),
                position -> new int[] {position.getIndex(), position.getErrorIndex()},
                (position, state) -> {
                    position.setIndex(state[0]);
                    position.setErrorIndex(state[1]);
                });
    }
}
