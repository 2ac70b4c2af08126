package dev.yonder.wire.value;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Elements in a primitive array. Whole words move in bulk; a word that a copy cuts moves byte by byte. */
final class ArrayStorage extends Storage {
    private static final int BOOLEAN_STAGING = 4096;

    private final Object array;

    ArrayStorage(DType dtype, Object array, ByteOrder order) {
        super(dtype.wordSize(), Array.getLength(array), order);
        this.array = array;
    }

    @Override
    Object memory() {
        return array;
    }

    @Override
    long bits(int word) {
        if (array instanceof byte[] bytes) return bytes[word];
        if (array instanceof float[] floats) return Float.floatToRawIntBits(floats[word]);
        if (array instanceof double[] doubles) return Double.doubleToRawLongBits(doubles[word]);
        if (array instanceof int[] ints) return ints[word];
        if (array instanceof long[] longs) return longs[word];
        if (array instanceof short[] shorts) return shorts[word];
        if (array instanceof char[] chars) return (short) chars[word];
        return ((boolean[]) array)[word] ? 1 : 0;
    }

    @Override
    void setBits(int word, long bits) {
        if (array instanceof byte[] bytes) bytes[word] = (byte) bits;
        else if (array instanceof float[] floats) floats[word] = Float.intBitsToFloat((int) bits);
        else if (array instanceof double[] doubles) doubles[word] = Double.longBitsToDouble(bits);
        else if (array instanceof int[] ints) ints[word] = (int) bits;
        else if (array instanceof long[] longs) longs[word] = bits;
        else if (array instanceof short[] shorts) shorts[word] = (short) bits;
        else if (array instanceof char[] chars) chars[word] = (char) bits;
        else ((boolean[]) array)[word] = bits != 0;
    }

    @Override
    void copyTo(long offset, ByteBuffer target, int index, int length) {
        int done = 0;
        while (done < length) {
            long at = offset + done;
            int whole = wholeWords(at, length - done);
            if (whole > 0) {
                putWords(wordOf(at), whole, target, index + done);
                done += whole * wordSize;
            } else {
                target.put(index + done++, (byte) (bits(wordOf(at)) >> shiftOf(at)));
            }
        }
    }

    @Override
    void copyFrom(long offset, ByteBuffer source, int index, int length) {
        int done = 0;
        while (done < length) {
            long at = offset + done;
            int whole = wholeWords(at, length - done);
            if (whole > 0) {
                getWords(wordOf(at), whole, source, index + done);
                done += whole * wordSize;
            } else {
                long others = bits(wordOf(at)) & ~(0xFFL << shiftOf(at));
                setBits(wordOf(at), others | (source.get(index + done++) & 0xFFL) << shiftOf(at));
            }
        }
    }

    private int wholeWords(long offset, int length) {
        return (offset & (wordSize - 1)) == 0 ? wordOf(length) : 0;
    }

    private int wordOf(long offset) {
        return (int) (offset >> Integer.numberOfTrailingZeros(wordSize));
    }

    private int shiftOf(long offset) {
        int place = (int) offset & (wordSize - 1);
        return 8 * (order == ByteOrder.LITTLE_ENDIAN ? place : wordSize - 1 - place);
    }

    private void putWords(int from, int count, ByteBuffer target, int index) {
        if (array instanceof byte[] bytes) {
            target.put(index, bytes, from, count);
            return;
        }
        ByteBuffer view = target.slice(index, count * wordSize).order(order);
        if (array instanceof float[] floats) view.asFloatBuffer().put(floats, from, count);
        else if (array instanceof double[] doubles) view.asDoubleBuffer().put(doubles, from, count);
        else if (array instanceof int[] ints) view.asIntBuffer().put(ints, from, count);
        else if (array instanceof long[] longs) view.asLongBuffer().put(longs, from, count);
        else if (array instanceof short[] shorts) view.asShortBuffer().put(shorts, from, count);
        else if (array instanceof char[] chars) view.asCharBuffer().put(chars, from, count);
        else putBooleans((boolean[]) array, from, view);
    }

    private void getWords(int from, int count, ByteBuffer source, int index) {
        if (array instanceof byte[] bytes) {
            source.get(index, bytes, from, count);
            return;
        }
        ByteBuffer view = source.slice(index, count * wordSize).order(order);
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
