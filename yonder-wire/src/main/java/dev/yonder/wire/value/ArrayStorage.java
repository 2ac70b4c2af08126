package dev.yonder.wire.value;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Elements in a primitive array. Whole lanes move in bulk; a lane that a copy cuts moves byte by byte. */
final class ArrayStorage extends Storage {
    private static final int BOOLEAN_STAGING = 4096;

    private final Object array;

    ArrayStorage(DType dtype, Object array, ByteOrder order) {
        super(dtype.laneSize(), Array.getLength(array), order);
        this.array = array;
    }

    @Override
    Object memory() {
        return array;
    }

    @Override
    long bits(int lane) {
        if (array instanceof byte[] bytes) return bytes[lane];
        if (array instanceof float[] floats) return Float.floatToRawIntBits(floats[lane]);
        if (array instanceof double[] doubles) return Double.doubleToRawLongBits(doubles[lane]);
        if (array instanceof int[] ints) return ints[lane];
        if (array instanceof long[] longs) return longs[lane];
        if (array instanceof short[] shorts) return shorts[lane];
        if (array instanceof char[] chars) return (short) chars[lane];
        return ((boolean[]) array)[lane] ? 1 : 0;
    }

    @Override
    void setBits(int lane, long bits) {
        if (array instanceof byte[] bytes) bytes[lane] = (byte) bits;
        else if (array instanceof float[] floats) floats[lane] = Float.intBitsToFloat((int) bits);
        else if (array instanceof double[] doubles) doubles[lane] = Double.longBitsToDouble(bits);
        else if (array instanceof int[] ints) ints[lane] = (int) bits;
        else if (array instanceof long[] longs) longs[lane] = bits;
        else if (array instanceof short[] shorts) shorts[lane] = (short) bits;
        else if (array instanceof char[] chars) chars[lane] = (char) bits;
        else ((boolean[]) array)[lane] = bits != 0;
    }

    @Override
    void copyTo(long offset, ByteBuffer target, int index, int length) {
        int done = 0;
        while (done < length) {
            long at = offset + done;
            int whole = wholeLanes(at, length - done);
            if (whole > 0) {
                putLanes(laneOf(at), whole, target, index + done);
                done += whole * laneSize;
            } else {
                target.put(index + done++, (byte) (bits(laneOf(at)) >> shiftOf(at)));
            }
        }
    }

    @Override
    void copyFrom(long offset, ByteBuffer source, int index, int length) {
        int done = 0;
        while (done < length) {
            long at = offset + done;
            int whole = wholeLanes(at, length - done);
            if (whole > 0) {
                getLanes(laneOf(at), whole, source, index + done);
                done += whole * laneSize;
            } else {
                long others = bits(laneOf(at)) & ~(0xFFL << shiftOf(at));
                setBits(laneOf(at), others | (source.get(index + done++) & 0xFFL) << shiftOf(at));
            }
        }
    }

    private int wholeLanes(long offset, int length) {
        return (offset & (laneSize - 1)) == 0 ? laneOf(length) : 0;
    }

    private int laneOf(long offset) {
        return (int) (offset >> Integer.numberOfTrailingZeros(laneSize));
    }

    private int shiftOf(long offset) {
        int place = (int) offset & (laneSize - 1);
        return 8 * (order == ByteOrder.LITTLE_ENDIAN ? place : laneSize - 1 - place);
    }

    private void putLanes(int from, int count, ByteBuffer target, int index) {
        if (array instanceof byte[] bytes) {
            target.put(index, bytes, from, count);
            return;
        }
        ByteBuffer view = target.slice(index, count * laneSize).order(order);
        if (array instanceof float[] floats) view.asFloatBuffer().put(floats, from, count);
        else if (array instanceof double[] doubles) view.asDoubleBuffer().put(doubles, from, count);
        else if (array instanceof int[] ints) view.asIntBuffer().put(ints, from, count);
        else if (array instanceof long[] longs) view.asLongBuffer().put(longs, from, count);
        else if (array instanceof short[] shorts) view.asShortBuffer().put(shorts, from, count);
        else if (array instanceof char[] chars) view.asCharBuffer().put(chars, from, count);
        else putBooleans((boolean[]) array, from, view);
    }

    private void getLanes(int from, int count, ByteBuffer source, int index) {
        if (array instanceof byte[] bytes) {
            source.get(index, bytes, from, count);
            return;
        }
        ByteBuffer view = source.slice(index, count * laneSize).order(order);
        if (array instanceof float[] floats) view.asFloatBuffer().get(floats, from, count);
        else if (array instanceof double[] doubles) view.asDoubleBuffer().get(doubles, from, count);
        else if (array instanceof int[] ints) view.asIntBuffer().get(ints, from, count);
        else if (array instanceof long[] longs) view.asLongBuffer().get(longs, from, count);
        else if (array instanceof short[] shorts) view.asShortBuffer().get(shorts, from, count);
        else if (array instanceof char[] chars) view.asCharBuffer().get(chars, from, count);
        else getBooleans((boolean[]) array, from, view);
    }

    private static void putBooleans(boolean[] booleans, int from, ByteBuffer target) {
        byte[] staging = new byte[Math.min(target.remaining(), BOOLEAN_STAGING)];
        while (target.hasRemaining()) {
            int first = from + target.position();
            int count = Math.min(target.remaining(), staging.length);
            for (int i = 0; i < count; i++) {
                staging[i] = (byte) (booleans[first + i] ? 1 : 0);
            }
            target.put(staging, 0, count);
        }
    }

    private static void getBooleans(boolean[] booleans, int from, ByteBuffer source) {
        byte[] staging = new byte[Math.min(source.remaining(), BOOLEAN_STAGING)];
        while (source.hasRemaining()) {
            int first = from + source.position();
            int count = Math.min(source.remaining(), staging.length);
            source.get(staging, 0, count);
            for (int i = 0; i < count; i++) {
                if ((staging[i] & ~1) != 0) {
                    throw notBoolean((long) first + i, staging[i]);
                }
                booleans[first + i] = staging[i] != 0;
            }
        }
    }
}
