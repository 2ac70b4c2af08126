package dev.yonder.examples;

import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentCodec;
import dev.yonder.wire.DocumentFormat;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.dataformat.cbor.CBORFactory;

/** Writes documents in any of Jackson's formats. Give {@link #CBOR} to {@code documents} on both builders. */
public final class JacksonCodec implements DocumentCodec {
    /** CBOR, as in RFC 8949. Jackson's own limits are lifted, since they would refuse values that a dialect allows. */
    public static final DocumentFormat CBOR = DocumentFormat.of("cbor", new JacksonCodec(cborFactory()));

    private final TokenStreamFactory factory;

    public JacksonCodec(TokenStreamFactory factory) {
        this.factory = factory;
    }

    static CBORFactory cborFactory() {
        return CBORFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    @Override
    public byte[] encode(@Nullable Object tree) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = factory.createGenerator(ObjectWriteContext.empty(), bytes)) {
            write(tree, out);
        }
        return bytes.toByteArray();
    }

    private static void write(@Nullable Object node, JsonGenerator out) {
        if (node == null) out.writeNull();
        else if (node instanceof Long number) out.writeNumber(number);
        else if (node instanceof String text) out.writeString(text);
        else if (node instanceof Double number) out.writeNumber(number);
        else if (node instanceof Boolean flag) out.writeBoolean(flag);
        else if (node instanceof BigInteger number) out.writeNumber(number);
        else if (node instanceof LinkedHashMap<?, ?> map) writeMap(map, out);
        else if (node instanceof List<?> list) writeList(list, out);
        else writeMap((Map<?, ?>) node, out);
    }

    private static void writeList(List<?> list, JsonGenerator out) {
        out.writeStartArray(list, list.size());
        for (Object item : list) {
            write(item, out);
        }
        out.writeEndArray();
    }

    private static void writeMap(Map<?, ?> map, JsonGenerator out) {
        out.writeStartObject(map, map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            out.writeName((String) entry.getKey());
            write(entry.getValue(), out);
        }
        out.writeEndObject();
    }

    @Override
    public @Nullable Object decode(ByteBuffer document, Dialect limits) {
        byte[] bytes = new byte[document.remaining()];
        document.get(bytes);
        try (JsonParser in = factory.createParser(ObjectReadContext.empty(), bytes)) {
            Object tree = new TreeReader(in, limits).read(in.nextToken(), 0);
            require(in.nextToken() == null, "bytes follow the value");
            return tree;
        }
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    /** Builds one tree. Its bounds are loose, because one tagged value is several nodes. Yonder applies exact ones. */
    private static final class TreeReader {
        private static final int MOST_LEVELS_PER_TAG = 3;

        /** An array takes five nodes, and one more for each of up to 32 axes. */
        private static final int MOST_NODES_PER_ELEMENT = 40;

        private final JsonParser in;
        private final Dialect limits;
        private long nodes;

        TreeReader(JsonParser in, Dialect limits) {
            this.in = in;
            this.limits = limits;
        }

        @Nullable
        Object read(@Nullable JsonToken token, int depth) {
            require(depth <= MOST_LEVELS_PER_TAG * limits.maxDepth(), "its nesting is above maxDepth");
            require(++nodes / MOST_NODES_PER_ELEMENT <= limits.maxElements(), "its size is above maxElements");
            return switch (token == null ? JsonToken.NOT_AVAILABLE : token) {
                case VALUE_NULL -> null;
                case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
                case VALUE_NUMBER_INT -> readInteger();
                case VALUE_NUMBER_FLOAT -> in.getDoubleValue();
                case VALUE_STRING -> in.getString();
                case START_ARRAY -> readList(depth + 1);
                case START_OBJECT -> readMap(depth + 1);
                default -> throw new IllegalArgumentException("expected a value that JSON has, not " + token);
            };
        }

        private Number readInteger() {
            Number number = in.getNumberValue();
            return number instanceof BigInteger big && big.bitLength() >= Long.SIZE ? big : (Number) number.longValue();
        }

        private List<@Nullable Object> readList(int depth) {
            List<@Nullable Object> list = new ArrayList<>();
            for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
                list.add(read(token, depth));
            }
            return list;
        }

        private Map<String, @Nullable Object> readMap(int depth) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            for (String key = in.nextName(); key != null; key = in.nextName()) {
                int size = map.size();
                map.put(key, read(in.nextToken(), depth));
                require(map.size() > size, "a key appears twice");
            }
            return map;
        }
    }
}
