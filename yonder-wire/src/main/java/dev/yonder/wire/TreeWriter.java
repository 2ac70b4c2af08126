package dev.yonder.wire;

import dev.yonder.wire.syntax.BinaryMarkers;
import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.GraphFields;
import dev.yonder.wire.value.NdArray;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Builds the tree that a value's JSON would parse to, and has a {@link DocumentCodec} write it. */
final class TreeWriter extends DocumentWriter {
    private final Deque<List<@Nullable Object>> enclosing = new ArrayDeque<>();

    /** The items of the innermost unfinished list, or the keys and values in turn of the innermost unfinished map. */
    private List<@Nullable Object> items = new ArrayList<>(1);

    private TreeWriter(Dialect dialect) {
        super(dialect, 64);
    }

    /** The return type is the superclass, so that the JVM loads this class only if a codec is used. */
    static DocumentWriter create(Dialect dialect) {
        return new TreeWriter(dialect);
    }

    @Override
    void nothing() {
        items.add(null);
    }

    @Override
    void bool(boolean value) {
        items.add(value);
    }

    @Override
    void integer(long value) {
        items.add(value);
    }

    @Override
    void bigInteger(BigInteger value) {
        items.add(value);
    }

    @Override
    void real(double value) {
        if (Double.isFinite(value)) {
            items.add(value);
        } else {
            beginTag("float", "v");
            items.add(Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf");
            endTag();
        }
    }

    @Override
    void string(String value) {
        items.add(value);
    }

    @Override
    void bytes(byte[] value) {
        beginTag("bytes", "b");
        integer(attach(NdArray.wrap(value)));
        endTag();
    }

    @Override
    void array(NdArray array, long[] shape) {
        beginArray(ElementType.of(array), shape);
        items.add("b");
        integer(attach(array));
        endTag();
    }

    @Override
    void beginCompressed(ElementType type, long[] shape, String codec) {
        beginArray(type, shape);
        items.addAll(List.of("c", codec, "o"));
    }

    @Override
    void endCompressed(int blobs) {
        items.add("b");
        items.add(LongStream.range(bufferCount - blobs, bufferCount).boxed().toList());
        endTag();
    }

    private void beginArray(ElementType type, long[] shape) {
        beginTag("nd", "d");
        items.addAll(List.of(type.text(), "s", Arrays.stream(shape).boxed().toList()));
    }

    @Override
    void beginList(int size) {
        enclosing.push(items);
        items = new ArrayList<>(size);
    }

    @Override
    void endList() {
        endWith(items);
    }

    @Override
    void beginTuple(int size) {
        beginTag("tuple", "v");
        beginList(size);
    }

    @Override
    void endTuple() {
        endList();
        endTag();
    }

    @Override
    void beginDict(int size, boolean plain) {
        if (!plain) {
            beginTag("dict", "v");
        }
        beginList(2 * size);
    }

    @Override
    void endDict(boolean plain) {
        if (plain) {
            endMap();
            return;
        }
        List<List<@Nullable Object>> pairs = new ArrayList<>();
        for (int i = 0; i < items.size(); i += 2) {
            pairs.add(items.subList(i, i + 2));
        }
        endWith(pairs);
        endTag();
    }

    @Override
    void beginGraph() {
        beginTag("graph", "v");
        beginList(2 * GraphFields.NAMES.size());
    }

    @Override
    void beforeGraphField(int index) {
        items.add(GraphFields.NAMES.get(index));
    }

    @Override
    void endGraph() {
        endMap();
        endTag();
    }

    @Override
    void beginSpace() {
        beginTag("space", "v");
    }

    @Override
    void beginExtension(String tag, int index) {
        beginTag(tag, "v");
    }

    private void beginTag(String tag, String firstField) {
        beginList(4);
        items.add(Traversal.TAG_KEY);
        items.add(tag);
        items.add(firstField);
    }

    @Override
    void endTag() {
        endMap();
    }

    private void endMap() {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>(items.size());
        for (int i = 0; i < items.size(); i += 2) {
            map.put(items.get(i), items.get(i + 1));
        }
        endWith(map);
    }

    private void endWith(Object finished) {
        items = enclosing.pop();
        items.add(finished);
    }

    @Override
    void endDocument() {
        DocumentFormat format = dialect.documents();
        byte[] document;
        try {
            document = Objects.requireNonNull(format.codec()).encode(items.get(0));
        } catch (RuntimeException e) {
            throw new WireException("cannot encode value as " + format + ": " + e.getMessage(), e);
        }
        put(BinaryMarkers.CODEC_MAGIC);
        reserve(document.length);
        System.arraycopy(document, 0, bytes, position, document.length);
        position += document.length;
    }
}
