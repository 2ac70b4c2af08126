package dev.yonder.link;

import java.time.Duration;

/**
 * Notices a peer that never says hello, falls silent or stops reading, and keeps this end from looking silent. Time is
 * counted in the timer's own steps, so that a pause of this process is not held against the peer.
 */
final class Heartbeat {
    private final Link link;
    private long age;
    private long sinceHeard;
    private long sinceWritten;
    private long stalled;
    private long writtenBytes;

    Heartbeat(Link link) {
        this.link = link;
    }

    /** The timer: {@code step} nanoseconds have passed. */
    void advance(long step) {
        LinkOptions options = link.group.options();
        Terms terms = link.terms();
        boolean wrote = link.outbox.writtenBytes() != writtenBytes;
        writtenBytes = link.outbox.writtenBytes();
        link.incoming.settle();
        age += step;
        sinceHeard += step;
        if (link.inbox.heard) {
            link.inbox.heard = false;
            sinceHeard = 0;
        }
        sinceWritten = wrote ? 0 : sinceWritten + step;
        stalled = wrote || link.outbox.isIdle() ? 0 : stalled + step;

        Duration helloLimit = options.transport().connectTimeout();
        long silenceLimit = Durations.nanos(options.maxSilence());
        if (link.overflowed) {
            link.abort("a thread ran out of stack in the middle of a call; look for endless recursion");
        } else if (!terms.isAgreed()) {
            if (age - step > Durations.nanos(helloLimit)) {
                link.abort("no hello was completed within connectTimeout (" + Durations.text(helloLimit) + ")");
            }
        } else if (terms.isYonder() && sinceHeard >= silenceLimit) {
            link.abort("nothing arrived for maxSilence (" + Durations.text(options.maxSilence())
                    + "): the sender is frozen or cut off");
        } else if (stalled >= silenceLimit && (terms.isYonder() || link.isCongested())) {
            link.abort("nothing could be sent for maxSilence (" + Durations.text(options.maxSilence())
                    + "): the receiver has stopped reading");
        } else if (terms.toleratedSilenceNanos() > 0 && sinceWritten + 2 * step > pingInterval(terms)) {
            link.notice(Messages.PING, null);
        }
    }

    /** Leaves the larger part of the peer's patience for pauses and delays. */
    private static long pingInterval(Terms terms) {
        return terms.toleratedSilenceNanos() / 5 * 2;
    }
}
