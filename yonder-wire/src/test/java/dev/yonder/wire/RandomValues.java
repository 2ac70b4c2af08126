package dev.yonder.wire;

import dev.yonder.wire.dict.MixedKeyMap;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.util.Shapes;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded values of every kind, in the types that they are read as. */
final class RandomValues {
    private final Random random;

    RandomValues(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    Object next(int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 9)) {
            case 0, 1 -> scalar();
            case 2 -> array();
            case 3, 4 -> list(depth);
            case 5 -> Tuple.copyOf(list(depth));
            case 6 -> dict(depth, random.nextBoolean());
            case 7 -> new Tagged(random.nextBoolean() ? "ref" : "rec", next(depth - 1));
            default ->
                random.nextBoolean()
                        ? new GraphInstance(NdArray.scalar(DType.INT64, 2), null, array(), null, null)
                        : DictSpace.of(Map.of(string(), BoxSpace.of(DType.FLOAT32, -1, random.nextDouble(), 3)));
        };
    }

    private Object scalar() {
        return switch (random.nextInt(8)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> random.nextLong() >> random.nextInt(64);
            case 3 ->
                new BigInteger(200, random).setBit(64).multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
            case 4 -> Double.longBitsToDouble(random.nextLong());
            case 5 ->
                List.of(-0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e16, Double.MIN_VALUE)
                        .get(random.nextInt(5));
            case 6 -> bytes(random.nextInt(1 << random.nextInt(14)));
            default -> string();
        };
    }

    private String string() {
        int limit = List.of(0x80, 0x100, 0x10000).get(random.nextInt(3));
        char[] units = new char[random.nextInt(1 << random.nextInt(9))];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) random.nextInt(limit);
        }
        return random.nextInt(20) == 0 ? "__t" : new String(units);
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    NdArray array() {
        DType dtype = List.of(DType.values()).get(random.nextInt(DType.values().length));
        long[] shape = random.longs(random.nextInt(4), 0, 12).toArray();
        byte[] bytes = bytes((int) Shapes.size(shape) * dtype.itemSize());
        for (int i = 0; dtype == DType.BOOL && i < bytes.length; i++) {
            bytes[i] &= 1;
        }
        ByteOrder order = random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        NdArray array = NdArray.wrap(dtype, ByteBuffer.wrap(bytes).order(order), shape);
        return random.nextBoolean() ? array : array.copy();
    }

    private List<Object> list(int depth) {
        return Stream.generate(() -> next(depth - 1)).limit(random.nextInt(5)).toList();
    }

    private Map<Object, Object> dict(int depth, boolean anyKeys) {
        Map<Object, Object> dict = new MixedKeyMap();
        for (int i = random.nextInt(5); i > 0; i--) {
            Object key = !anyKeys ? string() : random.nextInt(4) == 0 ? Tuple.of(scalar(), scalar()) : scalar();
            dict.put(key, next(depth - 1));
        }
        return dict;
    }

    /** A form of a value whose equality sees everything that must survive: order, byte order and content. */
    static Object comparable(Object value) {
        if (value instanceof byte[] bytes) return ByteBuffer.wrap(bytes);
        if (value instanceof NdArray array) return List.of(array, array.order());
        if (value instanceof List<?> list)
            return list.stream().map(RandomValues::comparable).toList();
        if (value instanceof Tuple tuple) return Tuple.of(comparable(tuple.toList()));
        if (value instanceof Tagged tagged) return new Tagged(tagged.tag(), comparable(tagged.value()));
        if (value instanceof Map<?, ?> map) {
            return new Tagged(
                    "dict",
                    map.entrySet().stream()
                            .map(e -> comparable(Arrays.asList(e.getKey(), e.getValue())))
                            .toList());
        }
        return value;
    }
}
