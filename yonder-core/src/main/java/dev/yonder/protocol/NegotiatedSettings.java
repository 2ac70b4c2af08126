package dev.yonder.protocol;

import dev.yonder.wire.Dialect;

/**
 * What the two ends of a link have agreed.
 *
 * @param isAgreed whether {@code hello} has succeeded
 * @param isYonder whether the peer speaks our extensions, rather than stock UniEnv
 * @param isSameProcess whether the peer is in this JVM
 * @param hasPartners whether the peer gives each calling thread a thread of its own
 * @param isSerial whether the peer runs this connection's calls one at a time, in order
 * @param isUntyped whether the peer lacks Java's types, as Python does
 * @param dialect how to write to the peer
 * @param toleratedSilenceNanos how long the peer waits for a sign of life; zero for ever
 */
public record NegotiatedSettings(
        boolean isAgreed,
        boolean isYonder,
        boolean isSameProcess,
        boolean hasPartners,
        boolean isSerial,
        boolean isUntyped,
        Dialect dialect,
        long toleratedSilenceNanos) {
    public static final NegotiatedSettings NONE =
            new NegotiatedSettings(false, false, false, false, false, false, Dialect.UNIENV, 0);
}
