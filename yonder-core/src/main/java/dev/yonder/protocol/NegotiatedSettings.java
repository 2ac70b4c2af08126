package dev.yonder.protocol;

import dev.yonder.wire.Dialect;

/**
 * What the two ends of a link have agreed.
 *
 * @param isAgreed whether {@code hello} has succeeded
 * @param isYonder whether the peer speaks our extensions, rather than stock UniEnv
 * @param isSameProcess whether the peer is in this JVM
 * @param dialect how to write to the peer
 * @param toleratedSilenceNanos how long the peer waits for a sign of life; zero for ever
 */
public record NegotiatedSettings(
        boolean isAgreed, boolean isYonder, boolean isSameProcess, Dialect dialect, long toleratedSilenceNanos) {
    public static final NegotiatedSettings NONE = new NegotiatedSettings(false, false, false, Dialect.UNIENV, 0);
}
