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
        age += step;
        sinceHeard = link.inbox.heard ? 0 : sinceHeard + step;
        sinceWritten = wrote ? 0 : sinceWritten + step;
        stalled = wrote || link.outbox.isIdle() ? 0 : stalled + step;
        link.inbox.heard = false;

        Duration helloLimit = options.transport().connectTimeout();
        long silenceLimit = options.maxSilence().toNanos();
        if (!terms.isAgreed()) {
            if (age > helloLimit.toNanos() + step) {
                link.abort("no hello was completed within connectTimeout (" + text(helloLimit) + ")");
            }
        } else if (terms.isYonder() && sinceHeard >= silenceLimit) {
            link.abort(
                    "the peer was silent for maxSilence (" + text(options.maxSilence()) + "): it is frozen or cut off");
        } else if (stalled >= silenceLimit && (terms.isYonder() || link.isCongested())) {
            link.abort("the peer read nothing for maxSilence (" + text(options.maxSilence()) + ")");
        } else if (terms.toleratedSilenceNanos() > 0 && sinceWritten + 2 * step > pingInterval(terms)) {
            link.notice(Messages.PING, null);
        }
    }

    /** Leaves the larger part of the peer's patience for pauses and delays. */
    private static long pingInterval(Terms terms) {
        return terms.toleratedSilenceNanos() / 5 * 2;
    }

    private static String text(Duration time) {
        return time.toMillis() % 1000 == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
    }
}
