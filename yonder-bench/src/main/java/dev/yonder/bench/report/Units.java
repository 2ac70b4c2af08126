package dev.yonder.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers for people: three digits and a unit, in ASCII, which every locale can print. */
public final class Units {
    private Units() {}

    /** Formats a time. */
    public static String time(double nanos) {
        return scaled(nanos, 1000, " ns", " us", " ms", " s");
    }

    /** Formats a size. */
    public static String bytes(double bytes) {
        return scaled(bytes, 1024, " B", " KiB", " MiB", " GiB");
    }

    /** Formats a count. */
    public static String count(double count) {
        return scaled(count, 1000, "", "k", "M", "G");
    }

    /** Formats a plain number. */
    public static String number(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String scaled(double value, int step, String... units) {
        int unit = 0;
        double shown = value;
        while (shown >= step - 0.5 && unit < units.length - 1) {
            shown /= step;
            unit++;
        }
        return number(shown) + units[unit];
    }
}
