package dev.yonder.wire;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** A document codec that accepts only the types that {@link DocumentCodec} promises, and writes them as JSON. */
final class JacksonJsonCodec implements DocumentCodec {
    private final JsonFactory factory = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .streamWriteConstraints(
                    StreamWriteConstraints.builder().maxNestingDepth(2000).build())
            .build();

    @Override
    public byte[] encode(Object tree) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = factory.createGenerator(ObjectWriteContext.empty(), bytes)) {
            write(tree, out);
        }
        return bytes.toByteArray();
    }

    private static void write(Object node, JsonGenerator out) {
        if (node == null) out.writeNull();
        else if (node instanceof Boolean flag) out.writeBoolean(flag);
        else if (node instanceof Long number) out.writeNumber(number);
        else if (node instanceof BigInteger number) out.writeNumber(number);
        else if (node instanceof Double number) out.writeNumber(number);
        else if (node instanceof String text) out.writeString(text);
        else if (node instanceof List<?> list) {
            out.writeStartArray();
            for (Object item : list) {
                write(item, out);
            }
            out.writeEndArray();
        } else {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) node).entrySet()) {
                write(entry.getValue(), out.writeName((String) entry.getKey()));
            }
            out.writeEndObject();
        }
    }

    @Override
    public Object decode(ByteBuffer document, Dialect limits) {
        return Wire.parse(document, limits.withDocuments(DocumentFormat.JSON));
    }
}
