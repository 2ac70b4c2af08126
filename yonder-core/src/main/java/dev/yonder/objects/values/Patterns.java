package dev.yonder.objects.values;

import static dev.yonder.objects.values.ValueForm.list;
import static dev.yonder.objects.values.ValueForm.require;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The form of a {@link Pattern}: its text and its flags. */
final class Patterns {
    /** Compiling a long literal takes quadratic time. */
    private static final int MAX_LENGTH = 20_000;

    private static final Pattern FLAG_GROUP = Pattern.compile("\\(\\?[a-zA-Z-]+\\)");
    private static final Pattern LEADING_FLAG_GROUPS = Pattern.compile("^(?:\\^\\(\\?i\\))?(?:" + FLAG_GROUP + ")*+");

    private Patterns() {}

    static Object write(Pattern pattern) {
        require(
                !hidesItsFlags(pattern),
                "after a group such as (?i) in mid-pattern the JDK no longer tells the flags it began with;"
                        + " write (?i:...), or put the group first");
        return list(pattern.pattern(), pattern.flags());
    }

    static Pattern read(CheckedData data) {
        String text = data.sized(2).at(0).text(MAX_LENGTH);
        int flags = data.int32(1);
        require(
                (flags & Pattern.CANON_EQ) == 0 || text.chars().allMatch(c -> c < 0x80),
                "CANON_EQ can take exponential time to compile beyond ASCII; normalize the input instead");
        return Pattern.compile(text, flags);
    }

    /** {@code flags()} gives those in force at the pattern's end: {@code a(?i)b} compiled with them would match "Ab". */
    private static boolean hidesItsFlags(Pattern pattern) {
        String rest = LEADING_FLAG_GROUPS.matcher(pattern.pattern()).replaceFirst("");
        if (!FLAG_GROUP.matcher(rest).find()) {
            return false;
        }
        for (int flag = 1; flag <= Pattern.UNICODE_CHARACTER_CLASS; flag <<= 1) {
            if (endsWithFlags(rest, pattern.flags() ^ flag, pattern.flags())) {
                return true;
            }
        }
        return false;
    }

    private static boolean endsWithFlags(String text, int initial, int last) {
        try {
            return Pattern.compile(text, initial).flags() == last;
        } catch (PatternSyntaxException e) {
            return false;
        }
    }
}
