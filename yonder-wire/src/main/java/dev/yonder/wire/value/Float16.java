package dev.yonder.wire.value;

/** IEEE 754 half precision, which Java 17 has no methods for. */
final class Float16 {
    private static final int SIGN = 0x8000;
    private static final int INFINITY = 0x7C00;
    private static final int NAN = 0x7E00;

    private Float16() {}

    static double toDouble(int bits) {
        int exponent = (bits & INFINITY) >> 10;
        int fraction = bits & 0x3FF;
        double magnitude = switch (exponent) {
            case 0 -> Math.scalb((double) fraction, -24);
            case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            default -> Math.scalb((double) (fraction + 0x400), exponent - 25);
        };
        return (bits & SIGN) == 0 ? magnitude : -magnitude;
    }

    /** Rounds to the nearest half, ties to even. */
    static int toBits(double value) {
        if (Double.isNaN(value)) {
            return NAN;
        }
        int sign = Double.doubleToRawLongBits(value) < 0 ? SIGN : 0;
        int exponent = Math.max(Math.getExponent(value), -14);
        if (exponent > 15) {
            return sign | INFINITY;
        }
        // The significand's leading bit, and any carry from rounding, add themselves to the exponent.
        int significand = (int) Math.rint(Math.scalb(Math.abs(value), 10 - exponent));
        return sign | (((exponent + 14) << 10) + significand);
    }
}
