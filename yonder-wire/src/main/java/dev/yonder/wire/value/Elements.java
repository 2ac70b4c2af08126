package dev.yonder.wire.value;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Reads and writes single elements as Java numbers. Reading is exact or fails, naming the element. */
final class Elements {
    private Elements() {}

    static Object get(DType dtype, Storage storage, int index) {
        if (dtype == DType.BOOL) {
            return storage.bits(index) != 0;
        }
        if (dtype.isComplex()) {
            return new Complex(real(dtype, storage, index), imaginary(dtype, storage, index));
        }
        if (dtype.isFloat()) {
            return real(dtype, storage, index);
        }
        long value = integer(dtype, storage, index);
        return dtype == DType.UINT64 && value < 0 ? new BigInteger(Long.toUnsignedString(value)) : (Object) value;
    }

    static long getLong(DType dtype, Storage storage, int index, Class<?> target) {
        if (dtype.isFloat() || dtype.isComplex()) {
            double value = getDouble(dtype, storage, index, target);
            if (value != Math.rint(value) || value < -0x1p63 || value >= 0x1p63) {
                throw lossy(dtype, storage, index, target);
            }
            return (long) value;
        }
        long value = integer(dtype, storage, index);
        if (dtype == DType.UINT64 && value < 0) {
            throw lossy(dtype, storage, index, target);
        }
        return value;
    }

    static double getDouble(DType dtype, Storage storage, int index, Class<?> target) {
        if (dtype.isFloat() || dtype.isComplex()) {
            if (dtype.isComplex() && imaginary(dtype, storage, index) != 0) {
                throw lossy(dtype, storage, index, target);
            }
            return real(dtype, storage, index);
        }
        long value = integer(dtype, storage, index);
        boolean negative = value < 0 && dtype != DType.UINT64;
        long magnitude = negative ? -value : value;
        if (64 - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) > 53) {
            throw lossy(dtype, storage, index, target);
        }
        return negative || value >= 0 ? (double) value : 2.0 * (double) (value >>> 1);
    }

    /** Fills the storage of a primitive type with every element, or fails at the first that would change. */
    static void convert(DType dtype, Storage from, int count, DType targetType, Storage to) {
        Class<?> target = targetType.carrier();
        for (int i = 0; i < count; i++) {
            boolean exact;
            if (targetType.isFloat()) {
                double value = getDouble(dtype, from, i, target);
                to.setBits(i, floatBits(to.wordSize, value));
                exact = Double.compare(real(targetType, to, i), value) == 0;
            } else {
                long value = getLong(dtype, from, i, target);
                to.setBits(i, value);
                exact = integer(targetType, to, i) == value;
            }
            if (!exact) {
                throw lossy(dtype, from, i, target);
            }
        }
    }

    static void set(DType dtype, Storage storage, int index, Object value) {
        Object number = value instanceof Boolean flag ? (Object) (flag ? 1L : 0L) : value;
        if (dtype.isComplex() && number instanceof Complex complex) {
            storage.setBits(2 * index, floatBits(storage.wordSize, complex.real()));
            storage.setBits(2 * index + 1, floatBits(storage.wordSize, complex.imaginary()));
        } else if (!(number instanceof Number real)) {
            throw doesNotFit(value, dtype);
        } else if (dtype.isComplex()) {
            set(dtype, storage, index, new Complex(real.doubleValue(), 0));
        } else if (dtype.isFloat()) {
            storage.setBits(index, floatBits(storage.wordSize, real.doubleValue()));
        } else {
            storage.setBits(index, integerBits(dtype, real));
        }
    }

    private static long integerBits(DType dtype, Number number) {
        BigInteger value;
        if (number instanceof BigInteger big) {
            value = big;
        } else if (number instanceof Long || number instanceof Integer) {
            value = BigInteger.valueOf(number.longValue());
        } else if (Double.isFinite(number.doubleValue()) && number.doubleValue() == Math.rint(number.doubleValue())) {
            value = (number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.doubleValue()))
                    .toBigInteger();
        } else {
            throw doesNotFit(number, dtype);
        }
        boolean signed = dtype != DType.BOOL && !dtype.isUnsigned();
        int bits = dtype == DType.BOOL ? 1 : 8 * dtype.itemSize() - (signed ? 1 : 0);
        if (value.bitLength() > bits || (!signed && value.signum() < 0)) {
            throw doesNotFit(number, dtype);
        }
        return value.longValue();
    }

    private static long integer(DType dtype, Storage storage, int index) {
        long bits = storage.bits(index);
        return dtype.isUnsigned() ? bits & (-1L >>> (64 - 8 * storage.wordSize)) : bits;
    }

    private static double real(DType dtype, Storage storage, int index) {
        return floatWord(storage, dtype.isComplex() ? 2 * index : index);
    }

    private static double imaginary(DType dtype, Storage storage, int index) {
        return dtype.isComplex() ? floatWord(storage, 2 * index + 1) : 0;
    }

    private static double floatWord(Storage storage, int word) {
        long bits = storage.bits(word);
        return switch (storage.wordSize) {
            case 2 -> Float16.toDouble((int) bits);
            case 4 -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    private static long floatBits(int wordSize, double value) {
        return switch (wordSize) {
            case 2 -> Float16.toBits(value);
            case 4 -> Float.floatToRawIntBits((float) value);
            default -> Double.doubleToRawLongBits(value);
        };
    }

    static IllegalArgumentException lossy(DType dtype, Storage storage, int index, Class<?> target) {
        return new IllegalArgumentException("element " + index + " of the " + dtype.numpyName() + " array is "
                + get(dtype, storage, index) + ", which a " + target + " cannot hold exactly");
    }

    private static IllegalArgumentException doesNotFit(Object value, DType dtype) {
        return new IllegalArgumentException(value + " is no " + dtype.numpyName() + " value");
    }
}
