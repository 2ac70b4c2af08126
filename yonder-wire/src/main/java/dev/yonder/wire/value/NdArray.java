package dev.yonder.wire.value;

import dev.yonder.wire.util.Shapes;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A row-major array of 0 to 32 dimensions over a primitive array or a byte buffer.
 *
 * <p>Wrapping and reshaping share memory, so a change shows through every view. Two arrays are equal when their dtype,
 * shape and elements' bits are; byte order and where the memory lies play no part.
 */
public final class NdArray {
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;
    private static final int PRINTED_ELEMENTS = 16;

    private final DType dtype;
    private final long[] shape;
    private final Storage storage;

    private NdArray(DType dtype, Storage storage, long[] shape) {
        if (Shapes.size(shape) * dtype.itemSize() != storage.byteSize()) {
            throw new IllegalArgumentException("shape " + Arrays.toString(shape) + " of " + dtype.numpyName()
                    + " needs " + Shapes.size(shape) * dtype.itemSize() + " bytes, not " + storage.byteSize());
        }
        this.dtype = dtype;
        this.shape = shape;
        this.storage = storage;
    }

    /** Wraps these elements as a 1-d {@code BOOL} array. */
    public static NdArray wrap(boolean[] elements) {
        return wrapArray(elements);
    }

    /** Wraps these elements as a 1-d {@code INT8} array. */
    public static NdArray wrap(byte[] elements) {
        return wrapArray(elements);
    }

    /** Wraps these elements as a 1-d {@code INT16} array. */
    public static NdArray wrap(short[] elements) {
        return wrapArray(elements);
    }

    /** Wraps these elements as a 1-d {@code UINT16} array. */
    public static NdArray wrap(char[] elements) {
        return wrapArray(elements);
    }

    /** Wraps these elements as a 1-d {@code INT32} array. */
    public static NdArray wrap(int[] elements) {
        return wrapArray(elements);
    }

    /** Wraps these elements as a 1-d {@code INT64} array. */
    public static NdArray wrap(long[] elements) {
        return wrapArray(elements);
    }

    /** Wraps these elements as a 1-d {@code FLOAT32} array. */
    public static NdArray wrap(float[] elements) {
        return wrapArray(elements);
    }

    /** Wraps these elements as a 1-d {@code FLOAT64} array. */
    public static NdArray wrap(double[] elements) {
        return wrapArray(elements);
    }

    /** Wraps any primitive array as a 1-d array, as the typed {@code wrap} methods do. */
    public static NdArray wrapArray(Object primitiveArray) {
        DType dtype = dtypeOf(primitiveArray.getClass().getComponentType());
        Storage storage = new ArrayStorage(dtype, primitiveArray, ByteOrder.LITTLE_ENDIAN);
        return new NdArray(dtype, storage, new long[] {storage.words});
    }

    /**
     * Wraps memory as an array of any dtype. No axes mean a 0-d array.
     *
     * @param memory an array of the dtype's {@link DType#carrier}, or a {@link ByteBuffer}, whose remaining bytes are
     *     read in its byte order
     */
    public static NdArray wrap(DType dtype, Object memory, long... shape) {
        if (memory instanceof ByteBuffer buffer) {
            BufferStorage storage = new BufferStorage(dtype, buffer);
            if (dtype == DType.BOOL) {
                storage.requireBooleans(0, storage.words);
            }
            return new NdArray(dtype, storage, shape.clone());
        }
        if (memory.getClass().getComponentType() != dtype.carrier()) {
            throw new IllegalArgumentException(dtype.numpyName() + " needs a " + dtype.carrier()
                    + "[] or a ByteBuffer, not " + memory.getClass().getTypeName());
        }
        return new NdArray(dtype, new ArrayStorage(dtype, memory, ByteOrder.LITTLE_ENDIAN), shape.clone());
    }

    /** Returns a new little-endian array of zeros on the heap. */
    public static NdArray zeros(DType dtype, long... shape) {
        return zeros(dtype, ByteOrder.LITTLE_ENDIAN, shape);
    }

    /** Returns a new array of zeros on the heap, whose bytes are read and written in this order. */
    public static NdArray zeros(DType dtype, ByteOrder order, long... shape) {
        long words = Shapes.size(shape) * (dtype.isComplex() ? 2 : 1);
        Object array = Array.newInstance(dtype.carrier(), arrayLength(words));
        return new NdArray(dtype, new ArrayStorage(dtype, array, order), shape.clone());
    }

    /** Returns a 0-d array of this value, converted as {@link #set} does. */
    public static NdArray scalar(DType dtype, Object value) {
        NdArray array = zeros(dtype);
        array.set(value);
        return array;
    }

    /** Returns the type of the elements. */
    public DType dtype() {
        return dtype;
    }

    /** Returns a copy of the axes' lengths. */
    public long[] shape() {
        return shape.clone();
    }

    /** Returns the number of axes. */
    public int rank() {
        return shape.length;
    }

    /** Returns the number of elements. */
    public long size() {
        return dtype.isComplex() ? storage.words / 2 : storage.words;
    }

    /** Returns the number of bytes that the elements take. */
    public long byteSize() {
        return storage.byteSize();
    }

    /** Returns the order of each element's bytes, here and on the wire. One-byte types are little-endian. */
    public ByteOrder order() {
        return storage.order;
    }

    /** Tells whether the elements lie outside the heap. */
    public boolean isDirect() {
        return storage.memory() instanceof ByteBuffer buffer && buffer.isDirect();
    }

    /** Returns a view of the same elements in another shape of the same size. */
    public NdArray reshape(long... newShape) {
        return Arrays.equals(shape, newShape) ? this : new NdArray(dtype, storage, newShape.clone());
    }

    /** Returns an element as a Boolean, Long, Double or Complex; a uint64 beyond a long is a BigInteger. */
    public Object get(long... index) {
        return Elements.get(dtype, storage, Shapes.offset(shape, index));
    }

    /** Returns an element exactly, or throws {@link IllegalArgumentException}. */
    public long getLong(long... index) {
        return Elements.getLong(dtype, storage, Shapes.offset(shape, index), long.class);
    }

    /** Returns an element exactly, or throws {@link IllegalArgumentException}. */
    public double getDouble(long... index) {
        return Elements.getDouble(dtype, storage, Shapes.offset(shape, index), double.class);
    }

    /** Returns an element that is 0 or 1, or throws {@link IllegalArgumentException}. */
    public boolean getBoolean(long... index) {
        int offset = Shapes.offset(shape, index);
        long value = Elements.getLong(dtype, storage, offset, boolean.class);
        if (value >>> 1 != 0) {
            throw Elements.lossy(dtype, storage, offset, boolean.class);
        }
        return value == 1;
    }

    /** Returns an element exactly, or throws {@link IllegalArgumentException}. */
    public Complex getComplex(long... index) {
        return dtype.isComplex() ? (Complex) get(index) : new Complex(getDouble(index), 0);
    }

    /**
     * Sets an element to a Boolean, Number or Complex. Floating-point types round to nearest.
     *
     * @throws IllegalArgumentException if an integer or bool type cannot hold the value
     */
    public void set(Object value, long... index) {
        Elements.set(dtype, storage, Shapes.offset(shape, index), value);
    }

    /**
     * Returns the flat elements as a primitive array: the backing array itself when it is exactly that, else an exact
     * conversion. {@code UINT8} and {@code INT8} both give {@code byte[]} bit for bit.
     *
     * @throws IllegalArgumentException naming the first element that the type cannot hold
     */
    public Object toArray(Class<?> primitiveComponentType) {
        DType target = dtypeOf(primitiveComponentType);
        if (target == dtype || (target == DType.INT8 && dtype == DType.UINT8)) {
            return (storage instanceof ArrayStorage ? this : copy()).storage.memory();
        }
        Storage converted = zeros(target, size()).storage;
        Elements.convert(dtype, storage, converted.words, target, converted);
        return converted.memory();
    }

    /** Returns {@link #toArray} for {@code boolean}. */
    public boolean[] toBooleanArray() {
        return (boolean[]) toArray(boolean.class);
    }

    /** Returns {@link #toArray} for {@code byte}. */
    public byte[] toByteArray() {
        return (byte[]) toArray(byte.class);
    }

    /** Returns {@link #toArray} for {@code short}. */
    public short[] toShortArray() {
        return (short[]) toArray(short.class);
    }

    /** Returns {@link #toArray} for {@code char}. */
    public char[] toCharArray() {
        return (char[]) toArray(char.class);
    }

    /** Returns {@link #toArray} for {@code int}. */
    public int[] toIntArray() {
        return (int[]) toArray(int.class);
    }

    /** Returns {@link #toArray} for {@code long}. */
    public long[] toLongArray() {
        return (long[]) toArray(long.class);
    }

    /** Returns {@link #toArray} for {@code float}. */
    public float[] toFloatArray() {
        return (float[]) toArray(float.class);
    }

    /** Returns {@link #toArray} for {@code double}. */
    public double[] toDoubleArray() {
        return (double[]) toArray(double.class);
    }

    /** Returns the elements' bytes, in {@link #order}: a view over a buffer or a {@code byte[]}, else a copy. */
    public ByteBuffer toByteBuffer() {
        if (storage.memory() instanceof ByteBuffer buffer) {
            return buffer.duplicate().order(order());
        }
        if (storage.memory() instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes).order(order());
        }
        ByteBuffer copy = ByteBuffer.allocate(arrayLength(byteSize())).order(order());
        storage.copyTo(0, copy, 0, copy.capacity());
        return copy;
    }

    /** Copies bytes from this offset to the target, whatever its byte order, and advances its position. */
    public void getBytes(long offset, ByteBuffer target, int size) {
        Objects.checkFromIndexSize(offset, size, byteSize());
        int index = target.position();
        storage.copyTo(offset, target, index, size);
        target.position(index + size);
    }

    /**
     * Copies bytes from the source, whatever its byte order, to this offset, and advances its position.
     *
     * @throws IllegalArgumentException if a byte of a bool array is neither 0 nor 1
     */
    public void putBytes(long offset, ByteBuffer source, int size) {
        Objects.checkFromIndexSize(offset, size, byteSize());
        int index = source.position();
        storage.copyFrom(offset, source, index, size);
        source.position(index + size);
        if (dtype == DType.BOOL && storage instanceof BufferStorage buffer) {
            buffer.requireBooleans((int) offset, (int) offset + size);
        }
    }

    /** Returns a copy on the heap. */
    public NdArray copy() {
        return copyOfRange(0, size()).reshape(shape);
    }

    /** Returns a 1-d copy, on the heap, of the flat elements from one position up to but not including another. */
    public NdArray copyOfRange(long from, long to) {
        Objects.checkFromToIndex(from, to, size());
        NdArray copy = zeros(dtype, order(), to - from);
        long offset = from * dtype.itemSize();
        if (storage.memory() instanceof ByteBuffer buffer) {
            copy.storage.copyFrom(0, buffer, (int) offset, (int) copy.byteSize());
        } else {
            int word = (int) (offset / storage.wordSize);
            System.arraycopy(storage.memory(), word, copy.storage.memory(), 0, copy.storage.words);
        }
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof NdArray that) || dtype != that.dtype || !Arrays.equals(shape, that.shape)) {
            return false;
        }
        if (order().equals(that.order())) {
            return storage.hasBytesOf(that.storage);
        }
        for (int word = 0; word < storage.words; word++) {
            if (storage.bits(word) != that.storage.bits(word)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        int hash = 31 * dtype.name().hashCode() + Arrays.hashCode(shape);
        for (int word = 0; word < storage.words; word++) {
            hash = 31 * hash + Long.hashCode(storage.bits(word));
        }
        return hash;
    }

    @Override
    public String toString() {
        String end = size() > PRINTED_ELEMENTS ? ", ...}" : "}";
        StringJoiner text = new StringJoiner(", ", dtype.numpyName() + Arrays.toString(shape) + "{", end);
        for (int i = 0; i < Math.min(size(), PRINTED_ELEMENTS); i++) {
            text.add(Elements.get(dtype, storage, i).toString());
        }
        return text.toString();
    }

    private static DType dtypeOf(@Nullable Class<?> primitive) {
        if (primitive == boolean.class) return DType.BOOL;
        if (primitive == byte.class) return DType.INT8;
        if (primitive == short.class) return DType.INT16;
        if (primitive == char.class) return DType.UINT16;
        if (primitive == int.class) return DType.INT32;
        if (primitive == long.class) return DType.INT64;
        if (primitive == float.class) return DType.FLOAT32;
        if (primitive == double.class) return DType.FLOAT64;
        throw new IllegalArgumentException("expected an array of primitives, but the element type is " + primitive);
    }

    private static int arrayLength(long length) {
        if (length > MAX_LENGTH) {
            throw new IllegalArgumentException("a Java array holds " + MAX_LENGTH + " items, not " + length);
        }
        return (int) length;
    }
}
