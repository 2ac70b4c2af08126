package dev.yonder.wire;

import dev.yonder.wire.syntax.BinaryMarkers;
import dev.yonder.wire.syntax.ElementType;
import dev.yonder.wire.syntax.GraphFields;
import dev.yonder.wire.util.Descriptions;
import dev.yonder.wire.value.Tuple;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves the tags in a tree from the JSON parser or from a {@link DocumentCodec}. It leaves the tree unchanged. */
final class TreeDecoder extends Decoder {
    private final @Nullable Object tree;

    private TreeDecoder(@Nullable Object tree, int bufferCount, Dialect dialect) {
        super(bufferCount, dialect);
        this.tree = tree;
    }

    static Decoder of(@Nullable Object tree, int bufferCount, Dialect dialect) {
        return new TreeDecoder(tree, bufferCount, dialect);
    }

    /** Parses a document that is not in the binary format. */
    static @Nullable Object parse(byte[] bytes, int start, int end, int bufferCount, Dialect dialect) {
        if (start == end || bytes[start] != (byte) BinaryMarkers.CODEC_MAGIC) {
            return JsonParser.parse(bytes, start, end, bufferCount, dialect);
        }
        DocumentFormat format = dialect.documents();
        DocumentCodec codec = format.codec();
        if (codec == null) {
            throw WireErrors.malformed("a document codec wrote it, but this dialect's format is " + format
                    + "; give it the writer's format with withDocuments");
        }
        try {
            return codec.decode(ByteBuffer.wrap(bytes, start + 1, end - start - 1), dialect);
        } catch (RuntimeException e) {
            throw WireErrors.malformed("its " + format + " document is refused: " + e.getMessage());
        }
    }

    @Override
    @Nullable
    ElementType[] bufferTypes() {
        @Nullable ElementType[] types = new ElementType[bufferCount];
        findArrays(tree, types);
        return types;
    }

    /** Scalars are ruled out first, because a failed {@code instanceof} costs far more for an interface. */
    private static void findArrays(@Nullable Object node, @Nullable ElementType[] types) {
        if (isScalar(node)) {
            return;
        }
        if (node instanceof ArrayList<?> list) {
            for (int i = 0; i < list.size(); i++) {
                findArrays(list.get(i), types);
            }
        } else if (node instanceof Map<?, ?> object) {
            if (!"nd".equals(object.get(TAG_KEY))) {
                for (Object child : object.values()) {
                    findArrays(child, types);
                }
            } else if (object.get("b") instanceof Long index && index >= 0 && index < types.length) {
                types[index.intValue()] = ElementType.byText(object.get("d"));
            }
        } else if (node instanceof List<?> list) {
            list.forEach(item -> findArrays(item, types));
        }
    }

    private static boolean isScalar(@Nullable Object node) {
        return node == null
                || node instanceof Long
                || node instanceof String
                || node instanceof Double
                || node instanceof Boolean;
    }

    @Override
    @Nullable
    Object root() {
        return value(tree, 0);
    }

    private @Nullable Object value(@Nullable Object node, int depth) {
        if (isScalar(node)) {
            return node;
        }
        if (node instanceof BigInteger number) {
            checkLength(number);
            return number;
        }
        if (node instanceof ArrayList<?> list) {
            return items(list, depth);
        }
        if (node instanceof Map<?, ?> object) {
            return object.containsKey(TAG_KEY) ? tagged(object, depth) : object(object, depth);
        }
        if (node instanceof List<?> list) {
            return items(list, depth);
        }
        throw WireErrors.expected(
                "a parsed value", "null, a Boolean, Long, BigInteger, Double, String, List or Map", node);
    }

    private List<@Nullable Object> items(List<?> nodes, int depth) {
        int inner = enter(depth, nodes.size());
        List<@Nullable Object> items = new ArrayList<>(nodes.size());
        for (Object node : nodes) {
            items.add(value(node, inner));
        }
        return items;
    }

    private Map<?, ?> object(Map<?, ?> object, int depth) {
        int inner = enter(depth, 2L * object.size());
        var dict = newDict(object.size());
        for (Map.Entry<?, ?> entry : object.entrySet()) {
            dict = put(dict, entry.getKey(), value(entry.getValue(), inner));
        }
        return dict;
    }

    private @Nullable Object tagged(Map<?, ?> object, int depth) {
        String tag = string(TAG_KEY, object.get(TAG_KEY));
        return switch (tag) {
            case "nd" -> array(object, depth);
            case "bytes" -> bytes(integer("a buffer index", onlyField(object, "b")), depth);
            case "tuple" -> Tuple.copyOf(items(list("a tuple's v", onlyField(object, "v")), depth));
            case "dict" -> dict(list("a dict's v", onlyField(object, "v")), depth);
            case "float" -> nonFinite(onlyField(object, "v"), depth);
            case "space" -> space(onlyField(object, "v"), depth);
            case "graph" -> graph(onlyField(object, "v"), depth);
            default -> extension(tag, object, depth);
        };
    }

    private Object dict(List<?> pairs, int depth) {
        int inner = enter(depth, 2L * pairs.size());
        var dict = newDict(pairs.size());
        for (Object entry : pairs) {
            if (!(entry instanceof List<?> pair) || pair.size() != 2) {
                throw WireErrors.expected("a dict's entry", "a list of 2", entry);
            }
            dict = put(dict, value(pair.get(0), inner), value(pair.get(1), inner));
        }
        return dict;
    }

    private Double nonFinite(@Nullable Object name, int depth) {
        enter(depth, 0);
        if ("nan".equals(name)) return Double.NaN;
        if ("inf".equals(name)) return Double.POSITIVE_INFINITY;
        if ("-inf".equals(name)) return Double.NEGATIVE_INFINITY;
        throw WireErrors.expected("a float's v", "\"nan\", \"inf\" or \"-inf\"", name);
    }

    private @Nullable Object array(Map<?, ?> object, int depth) {
        ElementType type = ElementType.byText(object.get("d"));
        if (type == null) {
            throw WireErrors.expected("an array's d", "a type code such as \"<f4\"", object.get("d"));
        }
        long[] shape = integers("an array's s", object.get("s"));
        if (!object.containsKey("c")) {
            checkFieldCount(object, 3, "d, s and b");
            return array(type, shape, integer("a buffer index", object.get("b")), depth);
        }
        checkFieldCount(object, object.containsKey("o") ? 5 : 4, "d, s, c, o and b");
        String codec = string("an array's c", object.get("c"));
        long[] blobs = integers("a compressed array's b", object.get("b"));
        Object node = object.containsKey("o") ? object.get("o") : Map.of();
        if (!(node instanceof Map<?, ?> options) || options.containsKey(TAG_KEY)) {
            throw WireErrors.expected("a compressed array's o", "an object without a tag", node);
        }
        return compressed(type, shape, codec, object(options, depth), blobs, depth);
    }

    private @Nullable Object space(@Nullable Object node, int depth) {
        builtInDepth++;
        Object document = value(node, enter(depth, 1));
        builtInDepth--;
        return space(document);
    }

    private @Nullable Object graph(@Nullable Object node, int depth) {
        List<String> names = GraphFields.NAMES;
        if (!(node instanceof Map<?, ?> object)
                || object.size() != names.size()
                || !object.keySet().containsAll(names)) {
            throw WireErrors.malformed("a graph's v must be an object of exactly " + names);
        }
        int inner = enter(depth, names.size());
        @Nullable Object[] fields = new Object[names.size()];
        builtInDepth++;
        for (Map.Entry<?, ?> field : object.entrySet()) {
            fields[names.indexOf(field.getKey())] = value(field.getValue(), inner);
        }
        builtInDepth--;
        return graph(fields);
    }

    private @Nullable Object extension(String tag, Map<?, ?> object, int depth) {
        int index = dialect.indexOfTag(tag);
        if (index < 0) {
            throw WireErrors.malformed("unknown tag " + Descriptions.describe(tag));
        }
        return dialect.resolve(index, value(onlyField(object, "v"), enter(depth, 1)));
    }

    private static @Nullable Object onlyField(Map<?, ?> object, String name) {
        Object value = object.get(name);
        if (value == null && !object.containsKey(name)) {
            throw wrongFields(object, name);
        }
        checkFieldCount(object, 1, name);
        return value;
    }

    private static void checkFieldCount(Map<?, ?> object, int count, String names) {
        if (object.size() != count + 1) {
            throw wrongFields(object, names);
        }
    }

    private static WireException wrongFields(Map<?, ?> object, String names) {
        return WireErrors.malformed("the tag " + Descriptions.describe(object.get(TAG_KEY)) + " takes exactly " + names
                + ", but has "
                + object.keySet().stream().limit(8).map(Descriptions::describe).toList());
    }

    private static List<?> list(String place, @Nullable Object node) {
        if (node instanceof List<?> list) {
            return list;
        }
        throw WireErrors.expected(place, "a list", node);
    }

    private static String string(String place, @Nullable Object node) {
        if (node instanceof String text) {
            return text;
        }
        throw WireErrors.expected(place, "a string", node);
    }

    private static long integer(String place, @Nullable Object node) {
        if (node instanceof Long value) {
            return value;
        }
        throw WireErrors.expected(place, "a 64-bit integer", node);
    }

    private static long[] integers(String place, @Nullable Object node) {
        List<?> list = list(place, node);
        long[] values = new long[list.size()];
        for (int i = 0; i < values.length; i++) {
            if (!(list.get(i) instanceof Long value)) {
                throw WireErrors.expected("each item of " + place, "a 64-bit integer", list.get(i));
            }
            values[i] = value;
        }
        return values;
    }
}
