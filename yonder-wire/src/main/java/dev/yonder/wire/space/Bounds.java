package dev.yonder.wire.space;

import dev.yonder.wire.util.Shapes;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The inclusive limits of a box, which broadcast over the last axes of whatever they are applied to. */
final class Bounds {
    final DType dtype;
    private final Bound low;
    private final Bound high;

    /** @param shape the length that a bound may have on each axis, besides 1 */
    Bounds(NdArray low, NdArray high, long[] shape) {
        dtype = low.dtype();
        Checks.require(
                dtype.isInteger() || dtype.isFloat(), "a box holds integers or floats, not " + dtype.numpyName());
        Checks.require(
                high.dtype() == dtype,
                "low is " + dtype.numpyName() + " but high is " + high.dtype().numpyName());
        // Nested lists cannot spell the axes after an empty one, and an empty box has nothing to limit.
        boolean empty = Shapes.size(shape) == 0 && (low.size() == 0 || high.size() == 0);
        this.low = new Bound("low", empty ? NdArray.zeros(dtype) : low, shape);
        this.high = new Bound("high", empty ? NdArray.zeros(dtype) : high, shape);
        requireOrdered();
    }

    /** A bound for every element. For an integer type, an infinity stands for the type's own limit. */
    static NdArray scalar(DType dtype, Number value) {
        if (!dtype.isInteger() || !Double.isInfinite(value.doubleValue())) {
            return NdArray.scalar(dtype, value);
        }
        BigInteger range = BigInteger.ONE.shiftLeft(8 * dtype.itemSize() - (dtype.isUnsigned() ? 0 : 1));
        BigInteger min = dtype.isUnsigned() ? BigInteger.ZERO : range.negate();
        return NdArray.scalar(dtype, value.doubleValue() < 0 ? min : range.subtract(BigInteger.ONE));
    }

    NdArray low() {
        return low.array.copy();
    }

    NdArray high() {
        return high.array.copy();
    }

    void write(Map<String, @Nullable Object> document) {
        document.put("low", NestedLists.of(low.array));
        document.put("high", NestedLists.of(high.array));
    }

    boolean contain(NdArray array) {
        if (!castsSafely(array.dtype())) {
            return false;
        }
        long[] shape = array.shape();
        long[] index = new long[shape.length];
        for (long i = 0; i < array.size(); i++, Axes.advance(index, shape)) {
            long rank = rankOf(array.get(index));
            if (rank < low.rankAt(index) || rank > high.rankAt(index)) {
                return false;
            }
        }
        return true;
    }

    NdArray sample(long[] shape, RandomGenerator random) {
        NdArray array = NdArray.zeros(dtype, shape);
        long[] index = new long[shape.length];
        for (long i = 0; i < array.size(); i++, Axes.advance(index, shape)) {
            Number value = dtype.isFloat()
                    ? (Number) Sampling.real(
                            low.at(index).doubleValue(), high.at(index).doubleValue(), random)
                    : integerOf(Sampling.integer(low.rankAt(index), high.rankAt(index), random));
            array.set(value, index);
        }
        return array;
    }

    /** The value within the bounds that is closest to zero. */
    Number nearestToZero(long[] index) {
        long zero = rankOf(0L);
        return low.rankAt(index) > zero ? low.at(index) : high.rankAt(index) < zero ? high.at(index) : (Number) 0L;
    }

    /** NumPy's rule for a safe cast. */
    private boolean castsSafely(DType from) {
        if (from == DType.BOOL) return true;
        if (from.isFloat()) return dtype.isFloat() && from.itemSize() <= dtype.itemSize();
        if (!from.isInteger()) return false;
        if (dtype.isFloat()) return dtype == DType.FLOAT64 || from.itemSize() < dtype.itemSize();
        if (from.isUnsigned() == dtype.isUnsigned()) return from.itemSize() <= dtype.itemSize();
        return from.isUnsigned() && from.itemSize() < dtype.itemSize();
    }

    /** A long that sorts as the element does among values of this dtype. NaN sorts above infinity. */
    private long rankOf(Object element) {
        Number number = element instanceof Boolean flag ? (Number) (flag ? 1 : 0) : (Number) element;
        if (dtype.isFloat()) {
            long bits = Double.doubleToLongBits(number.doubleValue());
            return bits < 0 ? Long.MIN_VALUE - bits : bits;
        }
        return dtype == DType.UINT64 ? number.longValue() ^ Long.MIN_VALUE : number.longValue();
    }

    private Number integerOf(long rank) {
        return dtype == DType.UINT64 ? new BigInteger(Long.toUnsignedString(rank ^ Long.MIN_VALUE)) : (Number) rank;
    }

    /** Compares on the axes that both sides vary along, since their broadcast can be the square of their size. */
    private void requireOrdered() {
        long[] shared = new long[low.shape.length];
        Arrays.setAll(shared, axis -> Math.min(low.shape[axis], high.shape[axis]));
        long[] highestLow = new long[(int) Shapes.size(shared)];
        Arrays.fill(highestLow, Long.MIN_VALUE);
        long[] index = new long[shared.length];
        for (long rank : low.ranks) {
            int offset = Axes.broadcastOffset(shared, index);
            highestLow[offset] = Math.max(highestLow[offset], rank);
            Axes.advance(index, low.shape);
        }
        for (long rank : high.ranks) {
            if (rank < highestLow[Axes.broadcastOffset(shared, index)]) {
                throw new IllegalArgumentException(
                        "low is above high" + Arrays.toString(index) + ", which is " + high.at(index));
            }
            Axes.advance(index, high.shape);
        }
    }

    private final class Bound {
        final NdArray flat;
        final NdArray array;
        final long[] shape;
        final long[] ranks;

        Bound(String name, NdArray given, long[] full) {
            shape = Axes.concat(Axes.ones(Math.max(full.length - given.rank(), 0)), given.shape());
            boolean fits = shape.length == full.length;
            for (int axis = 0; fits && axis < full.length; axis++) {
                fits = shape[axis] == 1 || shape[axis] == full[axis];
            }
            Checks.require(
                    fits,
                    name + " has shape " + Arrays.toString(given.shape()) + ", which does not broadcast to "
                            + Arrays.toString(full));
            flat = given.copyOfRange(0, given.size());
            array = flat.reshape(shape);
            ranks = new long[(int) flat.size()];
            for (int i = 0; i < ranks.length; i++) {
                Number value = (Number) flat.get(i);
                if (Double.isNaN(value.doubleValue())) {
                    throw new IllegalArgumentException("element " + i + " of " + name + " is NaN");
                }
                ranks[i] = rankOf(value);
            }
        }

        long rankAt(long[] index) {
            return ranks[Axes.broadcastOffset(shape, index)];
        }

        Number at(long[] index) {
            return (Number) flat.get(Axes.broadcastOffset(shape, index));
        }
    }
}
