package dev.yonder.cli.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.ByteOrderMark;
import dev.yonder.cli.format.JsonInput;
import dev.yonder.cli.format.Npy;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An argument as the user gave it. What it means depends on the parameter that it is for. */
public sealed interface Argument {
    /** Returns the argument as text, for a parameter such as a {@code String}, or null if it is not text. */
    @Nullable
    String text();

    /** Returns the argument as {@link JsonInput} gives values, for any other parameter. */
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

    /** JSON if it is that or starts like it, and otherwise a string. */
    record Word(String text) implements Argument {
        @Override
        public @Nullable Object value() {
            String json = ByteOrderMark.strip(text).strip();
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
                return ByteOrderMark.strip(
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
