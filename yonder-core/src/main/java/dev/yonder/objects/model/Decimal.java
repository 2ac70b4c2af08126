package dev.yonder.objects.model;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.PeerText;
import java.math.BigDecimal;

/** A fraction as a person wrote it, from a sender that cannot see its type. The receiver rounds it, and only once. */
public record Decimal(String text) {
    /** Reading a {@code BigDecimal} takes quadratic time. */
    private static final int LONGEST = 1000;

    /**
     * Returns a {@code Double} unless {@code declared} is {@code Float} or {@code BigDecimal}.
     *
     * @throws RefusedException if it is no decimal number, or would become infinity or zero, as javac refuses those
     */
    public Number readAs(Class<?> declared) {
        if (text.length() > LONGEST) {
            throw new RefusedException(
                    "a fraction of " + text.length() + " characters is above the limit of " + LONGEST);
        }
        try {
            BigDecimal exact = new BigDecimal(text);
            if (declared == BigDecimal.class) {
                return exact;
            }
            Number nearest = declared == Float.class ? (Number) Float.valueOf(text) : (Number) Double.valueOf(text);
            if (Double.isInfinite(nearest.doubleValue()) || (nearest.doubleValue() == 0 && exact.signum() != 0)) {
                throw CallFailures.misfit(text, nearest.getClass());
            }
            return nearest;
        } catch (NumberFormatException e) {
            throw new RefusedException(PeerText.printable(text) + " is not a decimal number", e, false);
        }
    }
}
