package differential;

import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Shows a value as ordinary code could, by reading it. Two runs are compared by these texts. */
public final class Text {
    private static final int DEEPEST = 4;
    private static final int MOST_ITEMS = 30;
    private static final int LONGEST = 2_000;
    private static final Set<String> JDK_NUMBERS = Set.of("java.lang", "java.math");

    /** The text of a calendar goes on to show which fields it has cached. */
    private static final String CALENDAR = "Calendar[time=";

    /** What {@code Object.toString} gives, and what a proxy gives in its place. */
    private static final Pattern IDENTITY = Pattern.compile(
            "[\\w.$/]+@\\p{XDigit}{1,8}\\b|[\\w.$/]+(<[\\w<>, \\[\\]]*>)?#\\d+ at (client \\d+ of )?shm://\\S*?/worker");

    /** A proxy's {@code toString} never throws, and names the exception in its text. */
    private static final Pattern FAILED_TO_STRING = Pattern.compile("#\\d+ at .*\\([\\w.$]+(Exception|Error)");

    private Text() {}

    public static String of(Object value) {
        return of(value, DEEPEST);
    }

    static String withoutIdentities(String text) {
        if (FAILED_TO_STRING.matcher(text).find()) {
            return Run.REFUSED + "toString: " + text;
        }
        int end = Math.min(text.contains(CALENDAR) ? text.indexOf(CALENDAR) : text.length(), LONGEST);
        String start = text.substring(0, end);
        return start.contains("@") || start.contains("#")
                ? IDENTITY.matcher(start).replaceAll("@")
                : start;
    }

    private static String of(Object value, int depth) {
        if (value == null || depth == 0) {
            return value == null ? "null" : "...";
        } else if (value instanceof Number
                && JDK_NUMBERS.contains(value.getClass().getPackageName())) {
            return value.getClass().getSimpleName().charAt(0) + value.toString();
        } else if (value instanceof Calendar calendar) {
            Calendar settled = (Calendar) calendar.clone();
            settled.setLenient(true);
            return settled.getTimeInMillis() + " in " + settled.getTimeZone().getID();
        } else if (value instanceof Optional<?> optional) {
            return "Optional " + of(optional.orElse(null), depth - 1);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return of(entry.getKey(), depth - 1) + "=" + of(entry.getValue(), depth - 1);
        } else if (value instanceof Map<?, ?> map) {
            return "Map" + of(map.entrySet(), depth);
        } else if (value.getClass().isArray()) {
            return "Array" + of(elementsOf(value), depth);
        } else if (value instanceof Collection<?> collection) {
            StringJoiner items = new StringJoiner(", ", "[", "]");
            Iterator<?> rest = collection.iterator();
            for (int i = 0; i < MOST_ITEMS && rest.hasNext(); i++) {
                items.add(of(rest.next(), depth - 1));
            }
            return items.toString();
        }
        return withoutIdentities(String.valueOf(value.toString()));
    }

    private static Collection<?> elementsOf(Object array) {
        return new AbstractList<Object>() {
            @Override
            public Object get(int index) {
                return Array.get(array, index);
            }

            @Override
            public int size() {
                return Array.getLength(array);
            }
        };
    }
}
