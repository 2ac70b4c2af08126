package dev.yonder.cli.format;

import dev.yonder.api.RemoteObject;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.Complex;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.io.PrintWriter;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/** Prints a local value as one line of JSON, in which nothing can steer a terminal. */
public final class JsonOutput {
    private static final int PLAIN_ARRAYS = -1;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .characterEscapes(new Escapes())
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .streamWriteConstraints(
                    StreamWriteConstraints.builder().maxNestingDepth(4096).build())
            .build();

    private final JsonGenerator json;
    private final long shownElements;

    private JsonOutput(JsonGenerator json, long shownElements) {
        this.json = json;
        this.shownElements = shownElements;
    }

    public static void println(@Nullable Object value, PrintWriter out) {
        printlnWithShapes(value, PLAIN_ARRAYS, out);
    }

    /** Shows each array's dtype and shape, and its elements only if there are at most {@code shownElements}. */
    public static void printlnWithShapes(@Nullable Object value, long shownElements, PrintWriter out) {
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
            new JsonOutput(json, shownElements).write(value);
        }
        out.println();
    }

    private void write(@Nullable Object given) {
        Object value = simplify(given);
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number && isFinite(number)) {
            json.writeNumber(number.toString());
        } else if (value instanceof NdArray array) {
            writeArray(array);
        } else if (value instanceof Map<?, ?> map) {
            writeMap(map);
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            items.forEach(this::write);
            json.writeEndArray();
        } else if (value instanceof Object[] items) {
            write(Arrays.asList(items));
        } else if (NdArrays.isPrimitiveArray(value)) {
            json.writeStartArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i));
            }
            json.writeEndArray();
        } else {
            json.writeString(value.toString());
        }
    }

    @SuppressWarnings("JavaUtilDate") // It is the peer's choice.
    private @Nullable Object simplify(@Nullable Object value) {
        if (value instanceof RemoteObject remote) {
            return Map.of("$reference", remote.typeName());
        } else if (value instanceof Tuple tuple) {
            return tuple.toList();
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return Arrays.asList(entry.getKey(), entry.getValue());
        } else if (value instanceof Complex number) {
            return List.of(number.real(), number.imaginary());
        } else if (value instanceof Space space) {
            return space.toDocument();
        } else if (value instanceof GraphInstance graph) {
            return fields(graph);
        } else if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(buffer.position(), bytes);
            return bytes;
        } else if (value instanceof byte[] bytes && shownElements != PLAIN_ARRAYS) {
            return bytes.length > shownElements
                    ? Map.of("bytes", bytes.length)
                    : Map.of("hex", HexFormat.of().formatHex(bytes));
        } else if (value instanceof OptionalInt number) {
            return number.isPresent() ? number.getAsInt() : null;
        } else if (value instanceof OptionalLong number) {
            return number.isPresent() ? number.getAsLong() : null;
        } else if (value instanceof OptionalDouble number) {
            return number.isPresent() ? number.getAsDouble() : null;
        }
        return value instanceof Date date && date.getClass() == Date.class ? date.toInstant() : value;
    }

    private static boolean isFinite(Number number) {
        return !(number instanceof Double || number instanceof Float) || Double.isFinite(number.doubleValue());
    }

    private static Map<String, @Nullable Object> fields(GraphInstance graph) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("n_nodes", graph.nodeCount());
        fields.put("n_edges", graph.edgeCount());
        fields.put("nodes_features", graph.nodeFeatures());
        fields.put("edges_features", graph.edgeFeatures());
        fields.put("edges", graph.edges());
        return fields;
    }

    /** A map whose keys would not stay apart as strings is a list of pairs. */
    private void writeMap(Map<?, ?> map) {
        boolean simple = map.keySet().stream().noneMatch(key -> key == null || isStructured(key))
                && map.keySet().stream().map(String::valueOf).distinct().count() == map.size();
        if (!simple) {
            write(map.entrySet());
            return;
        }
        json.writeStartObject();
        map.forEach((key, value) -> {
            json.writeName(String.valueOf(key));
            write(value);
        });
        json.writeEndObject();
    }

    private boolean isStructured(Object key) {
        Object value = simplify(key);
        return value == null
                || value instanceof Collection
                || value instanceof Map
                || value.getClass().isArray();
    }

    private void writeArray(NdArray array) {
        if (shownElements == PLAIN_ARRAYS) {
            writeElements(array);
            return;
        }
        json.writeStartObject();
        json.writeStringProperty("dtype", array.dtype().numpyName());
        json.writeName("shape");
        write(array.shape());
        if (array.size() <= shownElements) {
            json.writeName("values");
            writeElements(array);
        }
        json.writeEndObject();
    }

    private void writeElements(NdArray array) {
        // With no elements, the other axes can be of any length at no cost to the sender.
        writeAxis(array, array.size() == 0 ? new long[1] : array.shape(), new long[array.rank()], 0);
    }

    private void writeAxis(NdArray array, long[] shape, long[] index, int axis) {
        if (axis == shape.length) {
            Object element = array.get(index);
            write(array.dtype() == DType.FLOAT32 ? (Object) ((Double) element).floatValue() : element);
            return;
        }
        json.writeStartArray();
        for (index[axis] = 0; index[axis] < shape[axis]; index[axis]++) {
            writeAxis(array, shape, index, axis + 1);
        }
        json.writeEndArray();
    }

    /** JSON itself escapes only the controls below U+0020. */
    private static final class Escapes extends CharacterEscapes {
        private static final int DELETE = 0x7F;

        private final int[] ascii = standardAsciiEscapesForJSON();

        Escapes() {
            ascii[DELETE] = ESCAPE_STANDARD;
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return ascii;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            String shown = PeerText.printable((char) character);
            return shown.length() == 1 ? null : new SerializedString(shown);
        }
    }
}
