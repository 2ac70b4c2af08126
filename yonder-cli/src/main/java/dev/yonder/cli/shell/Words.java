package dev.yonder.cli.shell;

import dev.yonder.cli.error.Problem;
import java.util.ArrayList;
import java.util.List;

/** Splits a line of the shell at the spaces outside brackets and double quotes, so that JSON needs no quoting. */
final class Words {
    private Words() {}

    static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        int start = 0;
        int depth = 0;
        boolean quoted = false;
        boolean escaped = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (quoted) {
                quoted = escaped || c != '"';
                escaped = !escaped && c == '\\';
            } else if (c == '"') {
                quoted = true;
            } else if ("[{(".indexOf(c) >= 0) {
                depth++;
            } else if ("]})".indexOf(c) >= 0) {
                depth = Math.max(0, depth - 1);
            } else if (depth == 0 && Character.isWhitespace(c)) {
                words.add(line.substring(start, i));
                start = i + 1;
            }
        }
        if (quoted || depth > 0) {
            throw Problem.usage("The line ends inside " + (quoted ? "a string" : "brackets"));
        }
        words.add(line.substring(start));
        words.removeIf(String::isEmpty);
        return words;
    }
}
