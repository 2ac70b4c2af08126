package dev.yonder.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An argument as the user gave it. What it means depends on the parameter that it is for. */
sealed interface Argument {
    String BYTE_ORDER_MARK = "\uFEFF";

    /** What it is for a {@code String} parameter; null if it is no text. */
    @Nullable
    String text();

    /** What it is for any other, as {@link JsonInput} gives values. */
    @Nullable
    Object value();

    static Argument ofWord(String word) {
        if (word.indexOf('\uFFFD') >= 0) {
            throw Problem.usage("The argument " + word + " has bytes that this locale cannot read; use a UTF-8 locale,"
                    + " such as LC_ALL=C.UTF-8, or give it as @FILE");
        }
        if (!word.startsWith("@") || word.startsWith("@@")) {
            return new Word(word.startsWith("@") ? word.substring(1) : word);
        }
        String name = word.substring(1);
        try {
            byte[] bytes = name.equals("-") ? System.in.readAllBytes() : Files.readAllBytes(Path.of(name));
            return Npy.hasMagic(bytes) || name.toLowerCase(Locale.ROOT).endsWith(".npy")
                    ? new Ready(Npy.read(bytes))
                    : new Contents(name.equals("-") ? "standard input" : name, bytes);
        } catch (IOException e) {
            throw Problem.file("read " + name, e);
        }
    }

    static String withoutMark(String text) {
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    /** JSON if it is that or starts like it, and otherwise a string. */
    record Word(String text) implements Argument {
        @Override
        public @Nullable Object value() {
            String json = withoutMark(text).strip();
            try {
                return JsonInput.parse(json.getBytes(UTF_8), "the argument");
            } catch (Problem notJson) {
                if (json.startsWith("[") || json.startsWith("{") || json.startsWith("\"")) {
                    throw notJson;
                }
                return text;
            }
        }
    }

    /** A file: bytes, text or JSON. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
    record Contents(String name, byte[] bytes) implements Argument {
        @Override
        public String text() {
            try {
                return withoutMark(
                        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
            } catch (IOException e) {
                throw Problem.file("read " + name, e);
            }
        }

        @Override
        public @Nullable Object value() {
            return JsonInput.parse(bytes, name);
        }
    }

    /** A value that needs no reading: an array, a quoted string, an earlier result. */
    record Ready(@Nullable Object value) implements Argument {
        @Override
        public @Nullable String text() {
            return value instanceof String text ? text : null;
        }
    }
}
