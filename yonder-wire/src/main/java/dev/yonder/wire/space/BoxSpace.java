package dev.yonder.wire.space;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Arrays of one shape whose elements lie between inclusive bounds. A discrete choice is an integer box with no axes. A
 * box contains arrays of its dtype, and of any that NumPy casts to it safely.
 */
public final class BoxSpace extends Space {
    final Bounds bounds;
    private final long[] shape;

    private BoxSpace(Bounds bounds, long[] shape, Map<String, ?> metadata) {
        super(metadata);
        this.bounds = bounds;
        this.shape = shape;
    }

    /** Returns a box with the same bounds for every element. In an integer box, infinity is the dtype's limit. */
    public static BoxSpace of(DType dtype, Number low, Number high, long... shape) {
        return of(Bounds.scalar(dtype, low), Bounds.scalar(dtype, high), shape);
    }

    /** Returns a box with the dtype and shape of {@code low}. */
    public static BoxSpace of(NdArray low, NdArray high) {
        return of(low, high, low.shape());
    }

    /** Returns a box whose bounds, of its dtype, broadcast to this shape. */
    public static BoxSpace of(NdArray low, NdArray high, long... shape) {
        long[] checked = Checks.shape(shape);
        return new BoxSpace(new Bounds(low, high, checked), checked, Map.of());
    }

    static BoxSpace read(SpaceFields fields) {
        DType dtype = fields.dtype();
        return of(fields.bound("low", dtype), fields.bound("high", dtype), fields.shape("shape"))
                .withMetadata(fields.metadata());
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        document.put("shape", Axes.toTuple(shape));
        bounds.write(document);
        document.put("dtype", dtype().numpyName());
    }

    /** Returns the type of the elements. */
    public DType dtype() {
        return bounds.dtype;
    }

    /** Returns the shape of the arrays. */
    public long[] shape() {
        return shape.clone();
    }

    /** Returns the lower bounds. Each axis has its full length, or 1 where one bound serves it all. */
    public NdArray low() {
        return bounds.low();
    }

    /** Returns the upper bounds, in the form of {@link #low}. */
    public NdArray high() {
        return bounds.high();
    }

    @Override
    public BoxSpace withMetadata(Map<String, ?> metadata) {
        return new BoxSpace(bounds, shape, metadata);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        NdArray array = Rows.arrayOf(value);
        return array != null && Arrays.equals(array.shape(), shape) && bounds.contain(array);
    }

    @Override
    public NdArray sample(RandomGenerator random) {
        return bounds.sample(shape, random);
    }

    @Override
    public BoxSpace batch(int size) {
        return of(low(), high(), Axes.prepend(size, shape)).withMetadata(metadata());
    }

    @Override
    NdArray stackSome(List<?> values) {
        return Rows.stack(values, dtype(), shape);
    }

    @Override
    public NdArray row(@Nullable Object batch, int index) {
        return Rows.row(batch, index);
    }
}
