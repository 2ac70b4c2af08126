package dev.yonder.objects.convert;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Decimal;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;

/** The one conversion that may change a value. Python has no literal for a {@code float}, so its fractions stand in. */
public final class Rounding {
    /** The bits of a double's fraction that a float lacks, and their value halfway between two floats. */
    private static final long DROPPED = (1L << 29) - 1;

    private static final long HALFWAY = 1L << 28;

    private Rounding() {}

    /**
     * The float that javac makes of the same digits.
     *
     * @throws RefusedException if it would become infinity or zero, as javac refuses those
     */
    public static float toFloat(double number) {
        float nearest = (float) number;
        if (isExact(number)) {
            return nearest;
        }
        if ((Double.doubleToRawLongBits(number) & DROPPED) == HALFWAY) {
            // The digits were rounded once already, and only they tell to which side of the tie they lie.
            return new Decimal(Double.toString(number)).readAs(Float.class).floatValue();
        }
        if (Float.isInfinite(nearest) || nearest == 0) {
            throw CallFailures.misfit(number, Float.class);
        }
        return nearest;
    }

    /** Rounds an array of doubles as NumPy's {@code astype} does, but refuses overflow. Any other stays as it is. */
    public static NdArray toFloats(NdArray array) {
        if (array.dtype() != DType.FLOAT64) {
            return array;
        }
        double[] doubles = array.toDoubleArray();
        float[] floats = new float[doubles.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) doubles[i];
            if (Float.isInfinite(floats[i]) && !Double.isInfinite(doubles[i])) {
                throw new RefusedException(
                        "element " + i + " of the float64 array is " + doubles[i] + ", which overflows a float");
            }
        }
        return NdArray.wrap(floats).reshape(array.shape());
    }

    public static boolean isExact(double number) {
        return (float) number == number || Double.isNaN(number);
    }

    /** Whether {@link #toFloats} leaves every element's value as it is. */
    public static boolean isExact(NdArray array) {
        if (array.dtype() == DType.FLOAT64) {
            for (double number : array.toDoubleArray()) {
                if (!isExact(number)) {
                    return false;
                }
            }
        }
        return true;
    }
}
