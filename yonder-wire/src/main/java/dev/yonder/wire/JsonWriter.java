package dev.yonder.wire;

import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.GraphFields;
import dev.yonder.wire.syntax.JsonNumbers;
import dev.yonder.wire.value.NdArray;
import java.math.BigInteger;

/** Writes a document as ASCII JSON with no whitespace. */
final class JsonWriter extends DocumentWriter {
    private static final String HEX_DIGITS = "0123456789abcdef";

    private JsonWriter(Dialect dialect) {
        super(dialect, 192);
    }

    /** The return type is the superclass, so that the JVM loads this class only if the format is used. */
    static DocumentWriter create(Dialect dialect) {
        return new JsonWriter(dialect);
    }

    @Override
    void nothing() {
        putLatin1("null");
    }

    @Override
    void bool(boolean value) {
        putLatin1(value ? "true" : "false");
    }

    @Override
    void integer(long value) {
        if (value >= 0 && value <= 9) {
            put('0' + (int) value);
        } else {
            putLatin1(Long.toString(value));
        }
    }

    @Override
    void bigInteger(BigInteger value) {
        putLatin1(value.toString());
    }

    @Override
    void real(double value) {
        if (Double.isFinite(value)) {
            putLatin1(JsonNumbers.print(value));
        } else {
            putLatin1("{\"__t\":\"float\",\"v\":");
            string(Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf");
            put('}');
        }
    }

    @Override
    void string(String value) {
        reserve(value.length() + 2L);
        put('"');
        int from = 0;
        for (int end = endOfPlain(value, 0); end < value.length(); end = endOfPlain(value, from)) {
            if (end > from) {
                putLatin1(value, from, end);
            }
            escape(value.charAt(end));
            from = end + 1;
        }
        putLatin1(value, from, value.length());
        put('"');
    }

    private static int endOfPlain(String text, int from) {
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                return i;
            }
        }
        return text.length();
    }

    private void escape(char c) {
        reserve(6);
        bytes[position++] = '\\';
        int letter = c > '~' ? -1 : JsonParser.ESCAPED.indexOf(c);
        if (letter >= 0) {
            bytes[position++] = (byte) JsonParser.ESCAPE_LETTERS.charAt(letter);
            return;
        }
        bytes[position++] = 'u';
        for (int shift = 12; shift >= 0; shift -= 4) {
            bytes[position++] = (byte) HEX_DIGITS.charAt((c >> shift) & 0xF);
        }
    }

    @Override
    void bytes(byte[] value) {
        putLatin1("{\"__t\":\"bytes\",\"b\":");
        integer(attach(NdArray.wrap(value)));
        put('}');
    }

    @Override
    void array(NdArray array, long[] shape) {
        beginArray(ElementType.of(array), shape);
        putLatin1(",\"b\":");
        integer(attach(array));
        put('}');
    }

    @Override
    void beginCompressed(ElementType type, long[] shape, String codec) {
        beginArray(type, shape);
        putLatin1(",\"c\":");
        string(codec);
        putLatin1(",\"o\":");
    }

    @Override
    void endCompressed(int blobs) {
        putLatin1(",\"b\":[");
        for (int i = 0; i < blobs; i++) {
            beforeItem(i);
            integer(bufferCount - blobs + i);
        }
        putLatin1("]}");
    }

    private void beginArray(ElementType type, long[] shape) {
        putLatin1("{\"__t\":\"nd\",\"d\":\"");
        putLatin1(type.text());
        putLatin1("\",\"s\":[");
        for (int i = 0; i < shape.length; i++) {
            beforeItem(i);
            integer(shape[i]);
        }
        put(']');
    }

    @Override
    void beginList(int size) {
        put('[');
    }

    @Override
    void beforeItem(int index) {
        if (index > 0) {
            put(',');
        }
    }

    @Override
    void endList() {
        put(']');
    }

    @Override
    void beginTuple(int size) {
        putLatin1("{\"__t\":\"tuple\",\"v\":[");
    }

    @Override
    void endTuple() {
        putLatin1("]}");
    }

    @Override
    void beginDict(int size, boolean plain) {
        putLatin1(plain ? "{" : "{\"__t\":\"dict\",\"v\":[[");
    }

    @Override
    void beforeKey(int index, boolean plain) {
        if (index > 0) {
            putLatin1(plain ? "," : "],[");
        }
    }

    @Override
    void beforeValue(boolean plain) {
        put(plain ? ':' : ',');
    }

    @Override
    void endDict(boolean plain) {
        putLatin1(plain ? "}" : "]]}");
    }

    @Override
    void beginGraph() {
        putLatin1("{\"__t\":\"graph\",\"v\":{");
    }

    @Override
    void beforeGraphField(int index) {
        beforeItem(index);
        string(GraphFields.NAMES.get(index));
        put(':');
    }

    @Override
    void endGraph() {
        putLatin1("}}");
    }

    @Override
    void beginSpace() {
        putLatin1("{\"__t\":\"space\",\"v\":");
    }

    @Override
    void beginExtension(String tag, int index) {
        putLatin1("{\"__t\":");
        string(tag);
        putLatin1(",\"v\":");
    }

    @Override
    void endTag() {
        put('}');
    }
}
