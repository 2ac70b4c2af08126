package dev.yonder.wire;

import dev.yonder.wire.dict.DictKey;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.space.SpaceJson;
import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.GraphFields;
import dev.yonder.wire.util.Descriptions;
import dev.yonder.wire.util.UnsendableException;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a value, decides what each part is, and passes it to a document writer. */
final class Encoder extends Traversal {
    private static final Class<?> VIEW_OF_ARRAY = Arrays.asList().getClass();

    private final DocumentWriter out;

    private Encoder(Dialect dialect, DocumentWriter out) {
        super(dialect);
        this.out = out;
    }

    static Frame encode(@Nullable Object value, Dialect dialect) {
        DocumentWriter out = dialect.documents() == DocumentFormat.BINARY
                ? BinaryWriter.create(dialect)
                : dialect.documents() == DocumentFormat.JSON ? JsonWriter.create(dialect) : TreeWriter.create(dialect);
        try {
            new Encoder(dialect, out).write(value, 0);
        } catch (UnsendableException e) {
            throw new WireException(e.messageWithPath());
        }
        return out.finish();
    }

    /** Final classes are tested first, because a failed {@code instanceof} costs far more for an interface. */
    private void write(@Nullable Object value, int depth) {
        if (value instanceof Long number) out.integer(number);
        else if (value instanceof Integer number) out.integer(number);
        else if (value instanceof String text) out.string(text);
        else if (value == null) out.nothing();
        else if (value instanceof Boolean flag) out.bool(flag);
        else if (value instanceof Double number) real(number, depth);
        else writeComposite(value, depth);
    }

    private void writeComposite(Object value, int depth) {
        if (value instanceof Tagged tagged) extension(tagged, depth);
        else if (value instanceof Tuple tuple) tuple(tuple, depth);
        else if (value instanceof NdArray array) array(array, depth);
        else if (value instanceof byte[] bytes) bytes(bytes, depth);
        else if (value instanceof ArrayList<?> list) list(list, depth);
        else if (value.getClass() == VIEW_OF_ARRAY) list((List<?>) value, depth);
        else if (value instanceof AbstractMap<?, ?> map) dict(map, depth);
        else if (value instanceof List<?> list) list(list, depth);
        else if (value instanceof Map<?, ?> map) dict(map, depth);
        else writeRare(value, depth);
    }

    private void writeRare(Object value, int depth) {
        Class<?> component = value.getClass().getComponentType();
        if (component != null && component.isPrimitive()) array(NdArray.wrapArray(value), depth);
        else if (value instanceof Float number) real(number, depth);
        else if (value instanceof Short || value instanceof Byte) out.integer(((Number) value).longValue());
        else if (value instanceof BigInteger number) bigInteger(number);
        else if (value instanceof Complex) array(NdArray.scalar(DType.COMPLEX128, value), depth);
        else if (value instanceof GraphInstance graph) graph(graph, depth);
        else if (value instanceof Space space) space(space.toDocument(), depth);
        else if (value instanceof SpaceJson space) space(space.document(), depth);
        else if (value instanceof CodecArray marked) compressed(marked, depth);
        else array(backendArray(value), depth);
    }

    private NdArray backendArray(Object value) {
        NdArray array = dialect.backend().toNdArray(value);
        if (array == null) {
            throw new UnsendableException("the format has no "
                    + value.getClass().getTypeName() + "; send it as a list, map, tuple, number, string or array");
        }
        return array;
    }

    private void real(double number, int depth) {
        if (!Double.isFinite(number)) {
            enter(depth, 0);
        }
        out.real(number);
    }

    private void bigInteger(BigInteger number) {
        if (number.bitLength() < Long.SIZE) {
            out.integer(number.longValue());
        } else {
            checkLength(number);
            out.bigInteger(number);
        }
    }

    private void bytes(byte[] bytes, int depth) {
        enter(depth, 0);
        out.bytes(bytes);
    }

    private void array(NdArray array, int depth) {
        long[] shape = array.shape();
        enterArray(depth, shape);
        out.array(array, shape);
    }

    private void list(List<?> list, int depth) {
        int size = list.size();
        int inner = enter(depth, size);
        out.beginList(size);
        int index = 0;
        if (list instanceof ArrayList<?> items) {
            for (; index < items.size(); index++) {
                item(index, items.get(index), inner);
            }
        } else if (list.getClass() == VIEW_OF_ARRAY) {
            for (; index < size; index++) {
                item(index, list.get(index), inner);
            }
        } else {
            // Copying takes one virtual call, while an iterator would take two for each item.
            for (Object item : list.toArray()) {
                item(index++, item, inner);
            }
        }
        checkUnchanged(size, index);
        out.endList();
    }

    private void tuple(Tuple tuple, int depth) {
        int inner = enter(depth, tuple.size());
        out.beginTuple(tuple.size());
        for (int index = 0; index < tuple.size(); index++) {
            item(index, tuple.get(index), inner);
        }
        out.endTuple();
    }

    private void item(int index, @Nullable Object item, int depth) {
        out.beforeItem(index);
        try {
            write(item, depth);
        } catch (UnsendableException e) {
            throw e.under(index);
        }
    }

    private void dict(Map<?, ?> map, int depth) {
        int size = map.size();
        int inner = enter(depth, 2L * size);
        boolean plain = size == 0 || hasPlainKeys(map);
        out.beginDict(size, plain);
        if (size > 0) {
            entries(map, size, plain, inner);
        }
        out.endDict(plain);
    }

    private void entries(Map<?, ?> map, int size, boolean plain, int depth) {
        Set<DictKey> keys = plain && !(map instanceof IdentityHashMap) ? null : new HashSet<>();
        int index = 0;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            Object key = entry.getKey();
            out.beforeKey(index++, plain);
            write(key, depth);
            if (keys != null) {
                checkKey(key, keys);
            } else if (!isPlain(key)) {
                throw changed();
            }
            out.beforeValue(plain);
            try {
                write(entry.getValue(), depth);
            } catch (UnsendableException e) {
                throw e.under(key);
            }
        }
        checkUnchanged(size, index);
    }

    private static boolean hasPlainKeys(Map<?, ?> map) {
        for (Object key : map.keySet()) {
            if (!isPlain(key)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPlain(@Nullable Object key) {
        return key instanceof String name && !name.equals(TAG_KEY);
    }

    private static void checkKey(@Nullable Object value, Set<DictKey> earlier) {
        DictKey key = DictKey.of(value);
        if (key == null || !earlier.add(key)) {
            throw new UnsendableException(key == null ? DictKey.whyNot(value) : DictKey.repeated(value));
        }
    }

    private static void checkUnchanged(int announced, int written) {
        if (announced != written) {
            throw changed();
        }
    }

    private static UnsendableException changed() {
        return new UnsendableException("a collection changed while it was being written");
    }

    private void compressed(CodecArray marked, int depth) {
        NdArray array = marked.array();
        long[] shape = array.shape();
        enterArray(depth, shape);
        List<byte[]> blobs;
        try {
            blobs = ArrayCodecs.named(marked.codec()).encode(array, marked.options());
        } catch (IllegalArgumentException e) {
            throw new UnsendableException(String.valueOf(e.getMessage()));
        }
        out.beginCompressed(ElementType.of(array), shape, marked.codec());
        dict(marked.options(), depth);
        for (byte[] blob : blobs) {
            out.attachOwned(NdArray.wrap(blob));
        }
        out.endCompressed(blobs.size());
        out.expandsTo(array.byteSize());
    }

    private void space(Map<String, ?> document, int depth) {
        int inner = enter(depth, 1);
        out.beginSpace();
        dict(document, inner);
        out.endTag();
    }

    private void graph(GraphInstance graph, int depth) {
        int inner = enter(depth, GraphFields.NAMES.size());
        out.beginGraph();
        int index = 0;
        for (NdArray field : GraphFields.fieldsOf(graph)) {
            out.beforeGraphField(index++);
            write(field, inner);
        }
        out.endGraph();
    }

    private void extension(Tagged tagged, int depth) {
        int index = dialect.indexOfTag(tagged.tag());
        if (index < 0) {
            throw new UnsendableException("the dialect does not list the tag " + Descriptions.describe(tagged.tag()));
        }
        int inner = enter(depth, 1);
        out.beginExtension(tagged.tag(), index);
        write(tagged.value(), inner);
        out.endTag();
    }
}
