package dev.yonder.link;

import dev.yonder.transport.TransportOptions;
import dev.yonder.wire.Dialect;
import java.time.Duration;

/**
 * An endpoint's settings for its links. The builder's methods of the same names describe them.
 *
 * @param stock how to read stock UniEnv peers
 * @param own how to read Yonder peers, and which document format to offer them
 */
public record LinkOptions(
        TransportOptions transport,
        Admission admission,
        Dialect stock,
        Dialect own,
        Duration maxSilence,
        Duration closeGrace,
        int maxCallsInFlight,
        int maxCallDepth,
        long maxUnfinishedBytes,
        long maxQueuedBytes,
        boolean allowsCompressedArrays) {
    /** Room for the library's own messages. Senders count on it, whatever limit their peer names. */
    public static final int FEWEST_ELEMENTS = 4096;

    /** The same, in bytes. */
    public static final int SMALLEST_FRAME = 16 << 10;
}
