package dev.yonder.examples;

import dev.yonder.wire.ArrayBackend;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * Has float64 arrays with two axes arrive as EJML's matrices, and sends those as they are. Both are row-major over a
 * {@code double[]}, so nothing is copied. EJML has no type for other arrays, which stay {@link NdArray}s.
 */
public final class EjmlBackend implements ArrayBackend {
    @Override
    public Object fromNdArray(NdArray array, @Nullable String device) {
        long[] shape = array.shape();
        if (array.dtype() != DType.FLOAT64 || shape.length != 2) {
            return array;
        }
        if (Math.max(shape[0], shape[1]) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("EJML has no matrix of shape " + Arrays.toString(shape));
        }
        return DMatrixRMaj.wrap((int) shape[0], (int) shape[1], array.toDoubleArray());
    }

    @Override
    public @Nullable NdArray toNdArray(Object value) {
        if (!(value instanceof DMatrixRMaj matrix)) {
            return null;
        }
        // A matrix that has shrunk keeps its longer array.
        int size = matrix.getNumElements();
        double[] data = matrix.data.length == size ? matrix.data : Arrays.copyOf(matrix.data, size);
        return NdArray.wrap(DType.FLOAT64, data, matrix.numRows, matrix.numCols);
    }
}
