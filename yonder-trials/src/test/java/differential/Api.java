package differential;

import java.io.FileNotFoundException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The public members of one library that a program may use, in an order that is the same in every JVM. */
final class Api {
    /** The JDK's types that may stand in a signature. None of them names a file, an address, a thread or a class. */
    private static final Pattern PLAIN_TYPES = Pattern.compile("java.lang.(Object|String|CharSequence|Appendable"
            + "|String(Builder|Buffer)|Number|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Comparable|Iterable"
            + "|Enum|Runnable)|java.math.\\w+|java.io.(Reader|Writer|InputStream|OutputStream)|java.util.function.\\w+"
            + "|java.util.(Collection|List|\\w*Set|\\w*Map|Map\\$Entry|Queue|Deque|\\w*Iterator|Enumeration|Comparator"
            + "|Optional\\w*|Locale|Calendar|Date|Dictionary)|java.util.concurrent.Concurrent\\w*Map(\\$KeySetView)?"
            + "|java.awt.geom.(Point|Rectangle)2D|java.text.(Format|DateFormat|NumberFormat)");

    /** What waits, never ends, reads the clock, runs on other threads, or depends on the identity of a value. */
    private static final Pattern UNFIT_NAMES = Pattern.compile(
            "wait|notify.*|getClass|take.*|cycle|now.*|.*Now|.*(?i:parallel|async|identity|weak|soft[KV]|random).*"
                    + "|capacity|shuffle|goodFastHash|ramBytesUsed|findAndRegister.*|findModules");

    private final List<Class<?>> classes;
    private final Set<Class<?>> own;
    private final List<Member> makers = new ArrayList<>();
    private final Map<Class<?>, List<Member>> makersByResult = new HashMap<>();
    private final Map<Class<?>, List<Member>> membersByClass = new HashMap<>();

    Api(Library library) {
        classes = library.classNames().stream()
                .<Class<?>>map(Library::load)
                .filter(type -> isPublic(type) && !type.isEnum() && !Throwable.class.isAssignableFrom(type))
                .toList();
        own = Set.copyOf(classes);
        for (Class<?> type : classes) {
            if (!Modifier.isAbstract(type.getModifiers())) {
                makers.addAll(fit(Stream.of(type.getConstructors())));
            }
            makers.addAll(
                    fit(membersOf(type).filter(member -> isStatic(member) && member.getDeclaringClass() == type)));
        }
    }

    List<Class<?>> classes() {
        return classes;
    }

    /** The constructors, static methods and constants. */
    List<Member> makers() {
        return makers;
    }

    List<Member> makersOf(Class<?> type) {
        return makersByResult.computeIfAbsent(
                type,
                first -> makers.stream()
                        .filter(maker -> type.isAssignableFrom(resultOf(maker)))
                        .toList());
    }

    /** What code outside the library can use of an instance of this class, through any of its public types. */
    List<Member> instanceMembers(Class<?> actual) {
        return membersByClass.computeIfAbsent(actual, first -> {
            Map<String, Member> bySignature = new HashMap<>();
            for (Class<?> type : supertypes(actual)) {
                if (isPublic(type) && isUsable(type)) {
                    membersOf(type)
                            .filter(member -> !isStatic(member) && isPublic(member.getDeclaringClass()))
                            .sorted(Comparator.comparing(Member::toString))
                            .forEach(
                                    member -> bySignature.putIfAbsent(member.getName() + parametersOf(member), member));
                }
            }
            bySignature.values().removeIf(member -> member.getDeclaringClass() == Object.class);
            return fit(bySignature.values().stream());
        });
    }

    static Class<?> resultOf(Member member) {
        return member instanceof Method method
                ? method.getReturnType()
                : member instanceof Field field ? field.getType() : member.getDeclaringClass();
    }

    static List<Class<?>> parametersOf(Member member) {
        return member instanceof Executable executable ? List.of(executable.getParameterTypes()) : List.of();
    }

    static boolean isStatic(Member member) {
        return member instanceof Constructor || Modifier.isStatic(member.getModifiers());
    }

    static boolean isPublic(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && type.getModule().isExported(type.getPackageName())
                && (type.getEnclosingClass() == null || isPublic(type.getEnclosingClass()));
    }

    private static Stream<Member> membersOf(Class<?> type) {
        return Stream.<Member>concat(Stream.of(type.getMethods()), Stream.of(type.getFields()))
                .filter(member -> !member.isSynthetic());
    }

    private static List<Class<?>> supertypes(Class<?> type) {
        List<Class<?>> all = new ArrayList<>(List.of(type));
        for (int i = 0; i < all.size(); i++) {
            Stream.concat(
                            Stream.ofNullable(all.get(i).getSuperclass()),
                            Stream.of(all.get(i).getInterfaces()))
                    .filter(parent -> !all.contains(parent))
                    .forEach(all::add);
        }
        return all;
    }

    private List<Member> fit(Stream<? extends Member> members) {
        return members.filter(this::isFit)
                .sorted(Comparator.comparing(Member::toString))
                .map(Member.class::cast)
                .toList();
    }

    private boolean isFit(Member member) {
        List<Class<?>> thrown =
                member instanceof Executable executable ? List.of(executable.getExceptionTypes()) : List.of();
        return !UNFIT_NAMES.matcher(member.getName()).matches()
                && !(isStatic(member) && member.getName().startsWith("set"))
                && !thrown.contains(FileNotFoundException.class)
                && !thrown.contains(InterruptedException.class)
                && isUsable(resultOf(member))
                && parametersOf(member).stream().allMatch(this::isUsable);
    }

    private boolean isUsable(Class<?> type) {
        return type.isArray()
                ? isUsable(type.getComponentType())
                : type.isPrimitive()
                        || (type.isEnum() && isPublic(type))
                        || own.contains(type)
                        || PLAIN_TYPES.matcher(type.getName()).matches();
    }
}
