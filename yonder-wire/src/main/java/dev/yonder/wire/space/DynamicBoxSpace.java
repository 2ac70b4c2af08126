package dev.yonder.wire.space;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Arrays as in a {@link BoxSpace}, whose shape lies in a range. A batch is padded with the fill value. */
public final class DynamicBoxSpace extends Space {
    private final Bounds bounds;
    private final long[] shapeLow;
    private final long[] shapeHigh;
    private final Number fillValue;

    private DynamicBoxSpace(
            NdArray low, NdArray high, long[] shapeLow, long[] shapeHigh, Number fillValue, Map<String, ?> metadata) {
        super(metadata);
        this.shapeLow = Checks.shape(shapeLow);
        this.shapeHigh = shapeHigh.clone();
        this.fillValue = SpaceMetadata.normalized(fillValue);
        Checks.require(
                inRange(this.shapeLow) && !Arrays.equals(shapeLow, shapeHigh),
                "shape_high " + Arrays.toString(shapeHigh) + " must be at least shape_low " + Arrays.toString(shapeLow)
                        + " on every axis, and above it on one");
        long[] fixed = new long[shapeLow.length];
        Arrays.setAll(fixed, axis -> shapeLow[axis] == shapeHigh[axis] ? shapeLow[axis] : 1);
        this.bounds = new Bounds(low, high, fixed);
    }

    /** Returns a space with the same bounds for every element, and a fill value of 0. */
    public static DynamicBoxSpace of(DType dtype, Number low, Number high, long[] shapeLow, long[] shapeHigh) {
        return of(Bounds.scalar(dtype, low), Bounds.scalar(dtype, high), shapeLow, shapeHigh);
    }

    /** Returns a space with a fill value of 0 whose bounds, of its dtype, have length 1 on each axis that varies. */
    public static DynamicBoxSpace of(NdArray low, NdArray high, long[] shapeLow, long[] shapeHigh) {
        return new DynamicBoxSpace(low, high, shapeLow, shapeHigh, 0L, Map.of());
    }

    static DynamicBoxSpace read(SpaceFields fields) {
        DType dtype = fields.dtype();
        return new DynamicBoxSpace(
                fields.bound("low", dtype),
                fields.bound("high", dtype),
                fields.shape("shape_low"),
                fields.shape("shape_high"),
                fields.get("fill_value", Number.class),
                fields.metadata());
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        bounds.write(document);
        document.put("shape_low", Axes.toTuple(shapeLow));
        document.put("shape_high", Axes.toTuple(shapeHigh));
        document.put("dtype", dtype().numpyName());
        document.put("fill_value", fillValue);
    }

    /** Returns the type of the elements. */
    public DType dtype() {
        return bounds.dtype;
    }

    /** Returns the lower bounds, as {@link BoxSpace#low} does. */
    public NdArray low() {
        return bounds.low();
    }

    /** Returns the upper bounds, as {@link BoxSpace#high} does. */
    public NdArray high() {
        return bounds.high();
    }

    /** Returns the shortest that each axis may be. */
    public long[] shapeLow() {
        return shapeLow.clone();
    }

    /** Returns the longest that each axis may be. */
    public long[] shapeHigh() {
        return shapeHigh.clone();
    }

    /** Returns what shorter arrays are padded with in a batch. */
    public Number fillValue() {
        return fillValue;
    }

    /** Returns this space with another fill value. */
    public DynamicBoxSpace withFillValue(Number value) {
        return new DynamicBoxSpace(low(), high(), shapeLow, shapeHigh, value, metadata());
    }

    @Override
    public DynamicBoxSpace withMetadata(Map<String, ?> metadata) {
        return new DynamicBoxSpace(low(), high(), shapeLow, shapeHigh, fillValue, metadata);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        NdArray array = Rows.arrayOf(value);
        return array != null && inRange(array.shape()) && bounds.contain(array);
    }

    private boolean inRange(long[] shape) {
        return shape.length == shapeHigh.length
                && IntStream.range(0, shape.length)
                        .allMatch(axis -> shape[axis] >= shapeLow[axis] && shape[axis] <= shapeHigh[axis]);
    }

    @Override
    public NdArray sample(RandomGenerator random) {
        long[] shape = new long[shapeLow.length];
        Arrays.setAll(shape, axis -> Sampling.integer(shapeLow[axis], shapeHigh[axis], random));
        return bounds.sample(shape, random);
    }

    @Override
    public DynamicBoxSpace batch(int size) {
        return new DynamicBoxSpace(
                low(), high(), Axes.prepend(size, shapeLow), Axes.prepend(size, shapeHigh), fillValue, metadata());
    }

    @Override
    NdArray stackSome(List<?> values) {
        return Rows.stackPadded(values, dtype(), index -> fillValue);
    }

    /** Returns one row with its padding, which cannot be told from its data. */
    @Override
    public NdArray row(@Nullable Object batch, int index) {
        return Rows.row(batch, index);
    }
}
