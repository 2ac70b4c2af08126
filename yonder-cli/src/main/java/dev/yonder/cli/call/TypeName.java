package dev.yonder.cli.call;

import java.util.ArrayList;
import java.util.List;

/** A type as a peer's declarations write it: {@code Map<String, int[]>}. */
record TypeName(String text) {
    static final TypeName OBJECT = new TypeName("Object");

    boolean isArray() {
        return text.endsWith("[]");
    }

    TypeName component() {
        return new TypeName(text.substring(0, text.length() - 2));
    }

    /** Without type arguments. */
    String raw() {
        return text.replaceAll("<.*>", "");
    }

    TypeName argument(int index) {
        int open = text.indexOf('<');
        List<String> arguments =
                open >= 0 && text.endsWith(">") ? split(text.substring(open + 1, text.length() - 1)) : List.of();
        return index < arguments.size() ? new TypeName(arguments.get(index)) : OBJECT;
    }

    /** Splits at the commas outside angle brackets. */
    static List<String> split(String list) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < list.length(); i++) {
            char c = list.charAt(i);
            depth += c == '<' ? 1 : c == '>' ? -1 : 0;
            if (c == ',' && depth == 0) {
                parts.add(list.substring(start, i).strip());
                start = i + 1;
            }
        }
        if (!list.isBlank()) {
            parts.add(list.substring(start).strip());
        }
        return parts;
    }

    @Override
    public String toString() {
        return text;
    }
}
