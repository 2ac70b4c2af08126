package dev.yonder.objects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes one node of a message as a fuzzer's bytes say. The message stays well-formed, and so gets past the reader. */
final class Editor {
    /** The bytes of one edit: two choose the node, one the kind of change, and the rest its detail. */
    static final int EDIT_SIZE = 8;

    private static final List<Object> ODD_VALUES = Arrays.asList(
            null,
            true,
            -1L,
            65_536L,
            (long) Integer.MAX_VALUE,
            Integer.MAX_VALUE - 16L,
            (long) Integer.MIN_VALUE,
            1L << 32,
            Long.MAX_VALUE,
            Long.MIN_VALUE,
            Double.NaN,
            "",
            "\u001b[2J\n",
            new byte[0],
            List.of(),
            Map.of(),
            NdArray.zeros(DType.INT32, 2_000_000_000, 0),
            NdArray.wrap(new int[] {0, Integer.MAX_VALUE}),
            NdArray.wrap(new int[] {-1, 1}),
            "@inspect",
            "@members",
            "@characteristics");

    private final List<Object> spares;
    private int countdown;

    /** Edits may graft in any node of {@code messages}. */
    Editor(List<?> messages) {
        spares = messages.stream().flatMap(Editor::nodes).distinct().toList();
    }

    /** Takes {@link #EDIT_SIZE} bytes, and returns {@code messages} with one of them changed. */
    List<?> edit(List<?> messages, ByteBuffer choices) {
        // Node 0 is the list of messages, which keeps its length.
        countdown = 1 + choices.getChar() % ((int) nodes(messages).count() - 1);
        int kind = choices.get() & 0xFF;
        int detail = choices.get() & 0xFF;
        int number = choices.getInt();
        return (List<?>) visit(messages, node -> change(node, kind, detail, number));
    }

    private Object change(Object node, int kind, int detail, int number) {
        Object spare = spares.get(Math.floorMod(number, spares.size()));
        return switch (kind % 8) {
            case 0 -> ODD_VALUES.get(detail % ODD_VALUES.size());
            case 1 -> spare;
            case 2 ->
                new Tagged(Tags.ALL.get(detail % Tags.ALL.size()), node instanceof Tagged tag ? tag.value() : node);
            default -> vary(node, kind / 8, detail, number, spare);
        };
    }

    private static Object vary(Object node, int kind, int detail, int number, Object spare) {
        if (node instanceof Long value) {
            return kind % 2 == 0 ? value + detail % 9 - 4 : (long) number;
        } else if (node instanceof String text) {
            int at = detail % (text.length() + 1);
            String insert = new String(ByteBuffer.allocate(4).putInt(number).array(), 0, kind % 5, ISO_8859_1);
            return text.substring(0, at) + insert + text.substring(Math.min(text.length(), at + kind / 5));
        } else if (node instanceof List<?> list && !list.isEmpty()) {
            List<Object> items = new ArrayList<>(list);
            int at = detail % items.size();
            switch (kind % 3) {
                case 0 -> items.remove(at);
                case 1 -> items.add(at, items.get(at));
                default -> items.add(spare);
            }
            return items;
        } else if (node instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new LinkedHashMap<>(map);
            if (spare instanceof String key) {
                entries.put(key, ODD_VALUES.get(detail % ODD_VALUES.size()));
            } else if (!map.isEmpty()) {
                entries.remove(List.copyOf(map.keySet()).get(detail % map.size()));
            }
            return entries;
        }
        return spare;
    }

    private Object visit(Object node, UnaryOperator<Object> change) {
        if (countdown-- == 0) {
            return change.apply(node);
        } else if (countdown < 0) {
            return node;
        } else if (node instanceof List<?> list) {
            return list.stream().map(item -> visit(item, change)).toList();
        } else if (node instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            map.forEach((key, value) -> entries.put(key, visit(value, change)));
            return entries;
        }
        return node instanceof Tagged tag ? new Tagged(tag.tag(), visit(tag.value(), change)) : node;
    }

    private static Stream<Object> nodes(Object node) {
        Stream<?> children = Stream.empty();
        if (node instanceof List<?> list) {
            children = list.stream();
        } else if (node instanceof Map<?, ?> map) {
            children = map.values().stream();
        } else if (node instanceof Tagged tag) {
            children = Stream.of(tag.value());
        }
        return Stream.concat(Stream.of(node), children.flatMap(Editor::nodes));
    }
}
