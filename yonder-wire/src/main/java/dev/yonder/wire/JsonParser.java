package dev.yonder.wire;

import dev.yonder.wire.syntax.JsonNumbers;
import dev.yonder.wire.util.Descriptions;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads RFC 8259 text in strict UTF-8, leaving tags unresolved. Duplicate keys and numbers beyond a double are refused.
 * A client's first frames are JSON, and a general parser takes five times as long to load as this module.
 */
final class JsonParser {
    static final String ESCAPED = "\"\\/\b\f\n\r\t";
    static final String ESCAPE_LETTERS = "\"\\/bfnrt";

    private static final int END = -1;
    private static final int LONG_DIGITS = 18;

    /** What the tree may take for each of maxElements, in bytes: an object or an entry is as large as four numbers. */
    private static final int BYTES_PER_ELEMENT = 96;

    private static final int VALUE_BYTES = 32;
    private static final int CONTAINER_BYTES = 88;

    private final byte[] bytes;
    private final int start;
    private final int end;
    private final Dialect dialect;
    private int position;
    private long valuesLeft;
    private long treeBytesLeft;
    private @Nullable CharsetDecoder utf8;

    private JsonParser(byte[] bytes, int start, int end, int buffers, Dialect dialect) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.dialect = dialect;
        this.position = start;
        // The fields of a tag do not count as elements, so this bound is loose. The decoder applies the exact limit.
        this.valuesLeft = 4 * Math.min(dialect.maxElements(), end - start) + 40L * buffers + 40;
        this.treeBytesLeft = BYTES_PER_ELEMENT * Math.max(1 << 17, Math.min(dialect.maxElements(), 1L << 40));
    }

    static @Nullable Object parse(byte[] bytes, int start, int end, int buffers, Dialect dialect) {
        JsonParser parser = new JsonParser(bytes, start, end, buffers, dialect);
        Object value = parser.value(0);
        if (parser.skipSpace() != END) {
            throw parser.unexpected("the end of the text");
        }
        return value;
    }

    private @Nullable Object value(int nesting) {
        countValue();
        return switch (skipSpace()) {
            case '"' -> string();
            case '[' -> list(deeper(nesting));
            case '{' -> object(deeper(nesting));
            case 't' -> literal("true", true);
            case 'f' -> literal("false", false);
            case 'n' -> literal("null", null);
            default -> number();
        };
    }

    /** This is a separate method so that the recursive ones use little stack. */
    private void countValue() {
        if (--valuesLeft < 0) {
            String actual = "a frame of more than " + dialect.maxElements() + " elements";
            throw WireErrors.aboveLimit(actual, "maxElements", dialect.maxElements());
        }
        treeBytesLeft -= VALUE_BYTES;
        if (treeBytesLeft < 0) {
            throw WireErrors.aboveLimit("the memory for this JSON document", "maxElements", dialect.maxElements());
        }
    }

    /** One level of {@code maxDepth} takes up to three brackets, as in a tagged dict. */
    private int deeper(int nesting) {
        if (nesting > 3 * dialect.maxDepth()) {
            String actual = "nesting of at least " + (dialect.maxDepth() + 1) + " levels";
            throw WireErrors.aboveLimit(actual, "maxDepth", dialect.maxDepth());
        }
        position++;
        treeBytesLeft -= CONTAINER_BYTES;
        return nesting + 1;
    }

    private List<@Nullable Object> list(int nesting) {
        List<@Nullable Object> list = new ArrayList<>();
        if (!accept(']')) {
            do {
                list.add(value(nesting));
            } while (accept(','));
            expect(']', "',' or ']'");
        }
        return list;
    }

    private Map<String, @Nullable Object> object(int nesting) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>(8);
        if (!accept('}')) {
            do {
                if (skipSpace() != '"') {
                    throw unexpected("a key in double quotes");
                }
                String key = string();
                expect(':', "':'");
                treeBytesLeft -= CONTAINER_BYTES;
                int size = object.size();
                object.put(key, value(nesting));
                if (object.size() == size) {
                    throw repeated(key);
                }
            } while (accept(','));
            expect('}', "',' or '}'");
        }
        return object;
    }

    private WireException repeated(String key) {
        return error("the key " + Descriptions.describe(key) + " appears twice");
    }

    private @Nullable Boolean literal(String text, @Nullable Boolean value) {
        for (int i = 0; i < text.length(); i++, position++) {
            if (peek() != text.charAt(i)) {
                throw unexpected(text);
            }
        }
        return value;
    }

    private Number number() {
        int first = position;
        boolean negative = acceptHere('-');
        int digits = position;
        long magnitude = acceptHere('0') ? 0 : digits(negative ? "a digit" : "a value");
        int integerEnd = position;
        if (acceptHere('.')) {
            digits("a digit");
        }
        if (acceptHere('e') || acceptHere('E')) {
            position += peek() == '+' || peek() == '-' ? 1 : 0;
            digits("a digit");
        }
        if (position == integerEnd && position - digits <= LONG_DIGITS) {
            return negative ? -magnitude : magnitude;
        }
        Traversal.checkNumberLength(position - digits, dialect);
        String text = latin1(first, position);
        if (position == integerEnd) {
            return JsonNumbers.parseInteger(text);
        }
        double value = JsonNumbers.parseDouble(text);
        if (Double.isInfinite(value)) {
            throw error(Descriptions.describe(text) + " is beyond a double; infinity is written as a float tag");
        }
        return value;
    }

    /** Steps over one digit or more. Their value is right if there are few enough for a long. */
    private long digits(String expected) {
        int first = position;
        long value = 0;
        for (int c = peek(); c >= '0' && c <= '9'; c = peek()) {
            value = 10 * value + c - '0';
            position++;
        }
        if (position == first) {
            throw unexpected(expected);
        }
        return value;
    }

    private String string() {
        int first = position + 1;
        position = endOfPlain(first);
        if (acceptHere('"')) {
            return latin1(first, position - 1);
        }
        for (int c = peek(); c != '"'; c = peek()) {
            if (c < ' ') {
                throw unexpected("a closing quote or an escape");
            }
            position = endOfPlain(Math.min(position + (c == '\\' ? 2 : 1), end));
        }
        String text = unescape(first, position);
        position++;
        return text;
    }

    /** Finds the end of a run of ASCII characters that stand for themselves. */
    private int endOfPlain(int from) {
        for (int i = from; i < end; i++) {
            if (bytes[i] < ' ' || bytes[i] == '"' || bytes[i] == '\\') {
                return i;
            }
        }
        return end;
    }

    private String unescape(int first, int last) {
        CharBuffer text = CharBuffer.allocate(last - first);
        position = first;
        while (position < last) {
            int c = peek();
            if (c >= 0x80) {
                decodeUtf8(text);
            } else {
                position++;
                text.put(c == '\\' ? escaped() : (char) c);
            }
        }
        return text.flip().toString();
    }

    private void decodeUtf8(CharBuffer text) {
        int first = position;
        while (peek() != '"' && peek() != '\\') {
            position++;
        }
        if (utf8 == null) {
            utf8 = StandardCharsets.UTF_8.newDecoder();
        }
        ByteBuffer run = ByteBuffer.wrap(bytes, first, position - first);
        if (utf8.reset().decode(run, text, true).isError()) {
            position = run.position();
            throw unexpected("UTF-8");
        }
    }

    private char escaped() {
        if (!acceptHere('u')) {
            int letter = ESCAPE_LETTERS.indexOf(peek());
            if (letter < 0) {
                throw unexpected("an escape");
            }
            position++;
            return ESCAPED.charAt(letter);
        }
        int unit = 0;
        for (int i = 0; i < 4; i++, position++) {
            int digit = peek();
            if (!HexFormat.isHexDigit(digit)) {
                throw unexpected("a hex digit");
            }
            unit = unit << 4 | HexFormat.fromHexDigit(digit);
        }
        return (char) unit;
    }

    private String latin1(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.ISO_8859_1);
    }

    private int peek() {
        return position < end ? bytes[position] & 0xFF : END;
    }

    private int skipSpace() {
        int c = peek();
        while (c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t')) {
            position++;
            c = peek();
        }
        return c;
    }

    private boolean acceptHere(char c) {
        boolean found = peek() == c;
        position += found ? 1 : 0;
        return found;
    }

    private boolean accept(char c) {
        return skipSpace() == c && acceptHere(c);
    }

    private void expect(char c, String expected) {
        if (!accept(c)) {
            throw unexpected(expected);
        }
    }

    private WireException unexpected(String expected) {
        int c = peek();
        String found = c == END ? "the end" : c > ' ' && c <= '~' ? "'" + (char) c + "'" : String.format("0x%02x", c);
        return error("expected " + expected + " but found " + found);
    }

    private WireException error(String reason) {
        return WireErrors.malformed(reason + ", at byte " + (position - start) + " of the JSON");
    }
}
