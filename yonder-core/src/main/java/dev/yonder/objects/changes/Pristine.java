package dev.yonder.objects.changes;

import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;

/** The elements of an argument as they arrived, which the callee's end keeps to find what the call has changed. */
public interface Pristine {
    /** The copy of a larger array goes to a file, since the heap may have no room for both. */
    long LARGEST_IN_HEAP = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);

    /** Copies a flat array. Whoever gets the copy {@link #discard}s it. */
    static Pristine of(Object array) {
        int length = Array.getLength(array);
        Pristine spilled = isHuge(array, length) ? SpilledArray.of(NdArray.wrapArray(array)) : null;
        if (spilled != null) {
            return spilled;
        }
        Object copy = SpareArray.take(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return new InHeap(copy);
    }

    /** The same for the bytes of an {@code NdArray}. */
    static Pristine of(NdArray array) {
        Pristine spilled = array.byteSize() > LARGEST_IN_HEAP ? SpilledArray.of(array) : null;
        if (spilled != null) {
            return spilled;
        }
        byte[] bytes = (byte[]) SpareArray.take(byte.class, Math.toIntExact(array.byteSize()));
        array.getBytes(0, ByteBuffer.wrap(bytes), bytes.length);
        return new InHeap(bytes);
    }

    /** Whether so many elements of {@code array} are numbers that are too large for a second copy in the heap. */
    static boolean isHuge(Object array, int count) {
        return count > LARGEST_IN_HEAP / Long.BYTES
                && !(array instanceof Object[])
                && count > LARGEST_IN_HEAP / NdArray.wrapArray(array).dtype().itemSize();
    }

    /** Whether an array of the same size has the same bytes. */
    boolean matches(NdArray array);

    int length();

    /** Compares them with an array of the same type and length. */
    Changes changesIn(Object array);

    /** Frees the copy, which must not be used again. */
    void discard();

    /** Takes over {@code elements}. */
    record InHeap(Object elements) implements Pristine {
        @Override
        public boolean matches(NdArray array) {
            ByteBuffer bytes = NdArray.wrapArray(elements).toByteBuffer().order(array.order());
            return NdArray.wrap(array.dtype(), bytes, array.shape()).equals(array);
        }

        @Override
        public int length() {
            return Array.getLength(elements);
        }

        @Override
        public Changes changesIn(Object array) {
            Changes changes = new Changes(array);
            changes.compare(elements, 0);
            return changes.finish();
        }

        @Override
        public void discard() {
            SpareArray.leave(elements);
        }
    }
}
