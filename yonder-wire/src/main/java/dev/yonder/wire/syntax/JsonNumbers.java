package dev.yonder.wire.syntax;

import java.math.BigInteger;
import tools.jackson.core.io.NumberInput;
import tools.jackson.core.io.NumberOutput;

/** Doubles and big integers as text. Java 17's own routines are slow and do not always pick the fewest digits. */
public final class JsonNumbers {
    private JsonNumbers() {}

    public static String print(double finite) {
        return NumberOutput.toString(finite, true);
    }

    public static double parseDouble(String text) {
        return NumberInput.parseDouble(text, true);
    }

    public static Number parseInteger(String text) {
        BigInteger value = NumberInput.parseBigInteger(text, true);
        return value.bitLength() < Long.SIZE ? (Number) value.longValue() : value;
    }
}
