package dev.yonder.env.gym;

import dev.yonder.env.support.WireValues;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The values that all rows have for one array of a space, side by side in a buffer. */
final class Column {
    /** Up to this many floats, a loop is quicker than setting up a bulk copy. */
    private static final int FEW_FLOATS = 64;

    private final DType dtype;
    private final long[] shape;
    private final int offset;
    private final int rowBytes;

    Column(DType dtype, long[] shape, int offset) {
        this.dtype = dtype;
        this.shape = shape;
        this.offset = offset;
        this.rowBytes = Math.toIntExact(WireValues.size(shape) * dtype.itemSize());
    }

    /** Returns the offset after this column, if it has that many rows. */
    long end(int rows) {
        return offset + (long) rows * rowBytes;
    }

    void put(ByteBuffer buffer, int row, @Nullable Object value) {
        int at = offset + row * rowBytes;
        if (dtype == DType.FLOAT32 && rowBytes <= FEW_FLOATS * Float.BYTES) {
            float[] floats = value instanceof float[] own && own.length * Float.BYTES == rowBytes
                    ? own
                    : WireValues.array(value, dtype, shape).toFloatArray();
            for (int i = 0; i < floats.length; i++) {
                buffer.putFloat(at + i * Float.BYTES, floats[i]);
            }
        } else {
            WireValues.array(value, dtype, shape).getBytes(0, buffer.slice(at, rowBytes), rowBytes);
        }
    }

    /** Takes an array whose first axis has one part for each of {@code rows}, which ascend. */
    void putMany(ByteBuffer buffer, int[] rows, @Nullable Object value) {
        NdArray array = WireValues.array(value, dtype, shapeOf(rows.length));
        for (int first = 0, next = 1; first < rows.length; first = next++) {
            while (next < rows.length && rows[next] == rows[next - 1] + 1) {
                next++;
            }
            int length = (next - first) * rowBytes;
            array.getBytes((long) first * rowBytes, buffer.slice(offset + rows[first] * rowBytes, length), length);
        }
    }

    NdArray get(ByteBuffer buffer, int row) {
        return read(buffer, offset + row * rowBytes, shape);
    }

    NdArray getAll(ByteBuffer buffer, int rows) {
        return read(buffer, offset, shapeOf(rows));
    }

    /** Whether each row is one int64, which {@link #getLong} reads with no array in between. */
    boolean holdsLongs() {
        return dtype == DType.INT64 && shape.length == 0;
    }

    long getLong(ByteBuffer buffer, int row) {
        return buffer.getLong(offset + row * rowBytes);
    }

    void copy(ByteBuffer buffer, int row, Column target, ByteBuffer targetBuffer, int targetRow) {
        targetBuffer.put(target.offset + targetRow * rowBytes, buffer, offset + row * rowBytes, rowBytes);
    }

    private NdArray read(ByteBuffer buffer, int at, long[] wanted) {
        NdArray array = NdArray.zeros(dtype, wanted);
        int length = (int) array.byteSize();
        array.putBytes(0, buffer.slice(at, length), length);
        return array;
    }

    private long[] shapeOf(int rows) {
        return LongStream.concat(LongStream.of(rows), LongStream.of(shape)).toArray();
    }
}
