package dev.yonder.cli.format;

import dev.yonder.cli.error.Exit;
import dev.yonder.cli.error.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON into lists, maps, strings, booleans, nulls and {@link Numeral}s. */
public final class JsonInput {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNumberLength(100_000).build())
            .build();

    /** A number as it was written, so that it is rounded at most once, to its parameter's type. */
    public record Numeral(String text, boolean isInteger) {
        @Override
        public String toString() {
            return text;
        }
    }

    private JsonInput() {}

    public static @Nullable Object parse(byte[] bytes, String source) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
            if (parser.nextToken() == null) {
                throw Problem.usage(source + " is empty, where JSON is expected");
            }
            Object value = read(parser);
            if (parser.nextToken() != null) {
                throw Problem.usage(source + " has a second JSON value" + at(parser.currentTokenLocation()));
            }
            return value;
        } catch (JacksonException e) {
            // Jackson goes on to name its own settings and an unknown source.
            String reason =
                    e.getOriginalMessage().replaceAll("(?s)\\s*\\((start marker|for \\w+ starting|not recog).*", "");
            throw new Problem(Exit.USAGE, source + " is not valid JSON" + at(e.getLocation()) + ": " + reason, e);
        }
    }

    private static String at(@Nullable TokenStreamLocation place) {
        return place == null ? "" : " at line " + place.getLineNr() + ", column " + place.getColumnNr();
    }

    private static @Nullable Object read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                yield items;
            }
            case START_OBJECT -> {
                Map<String, @Nullable Object> entries = new LinkedHashMap<>();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    entries.put(name, read(parser));
                }
                yield entries;
            }
            case VALUE_NUMBER_INT -> new Numeral(parser.getString(), true);
            case VALUE_NUMBER_FLOAT -> new Numeral(parser.getString(), false);
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getString();
        };
    }
}
