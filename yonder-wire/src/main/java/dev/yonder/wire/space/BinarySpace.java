package dev.yonder.wire.space;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Bool arrays of one shape. */
public final class BinarySpace extends Space {
    private final long[] shape;

    private BinarySpace(long[] shape, Map<String, ?> metadata) {
        super(metadata);
        this.shape = Checks.shape(shape);
    }

    /** Returns the space of bool arrays of this shape. */
    public static BinarySpace of(long... shape) {
        return new BinarySpace(shape, Map.of());
    }

    static BinarySpace read(SpaceFields fields) {
        DType dtype = fields.dtype();
        Checks.require(dtype == DType.BOOL, "a BinarySpace's dtype must be bool, not " + dtype.numpyName());
        return new BinarySpace(fields.shape("shape"), fields.metadata());
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        document.put("shape", Axes.toTuple(shape));
        document.put("dtype", DType.BOOL.numpyName());
    }

    /** Returns the shape of the arrays. */
    public long[] shape() {
        return shape.clone();
    }

    @Override
    public BinarySpace withMetadata(Map<String, ?> metadata) {
        return new BinarySpace(shape, metadata);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        NdArray array = Rows.arrayOf(value);
        return array != null && array.dtype() == DType.BOOL && Arrays.equals(array.shape(), shape);
    }

    @Override
    public NdArray sample(RandomGenerator random) {
        NdArray array = NdArray.zeros(DType.BOOL, shape);
        boolean[] elements = array.toBooleanArray();
        for (int i = 0; i < elements.length; i++) {
            elements[i] = random.nextBoolean();
        }
        return array;
    }

    @Override
    public BinarySpace batch(int size) {
        return new BinarySpace(Axes.prepend(size, shape), metadata());
    }

    @Override
    NdArray stackSome(List<?> values) {
        return Rows.stack(values, DType.BOOL, shape);
    }

    @Override
    public NdArray row(@Nullable Object batch, int index) {
        return Rows.row(batch, index);
    }
}
