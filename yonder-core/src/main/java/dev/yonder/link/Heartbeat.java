package dev.yonder.link;

import dev.yonder.transport.Pipe;
import java.io.IOException;
import java.time.Duration;

/**
 * Notices a peer that never says hello, falls silent or stops reading, and keeps this end from looking silent. Time is
 * counted in the timer's own steps, so that a pause of this process is not held against the peer.
 */
final class Heartbeat {
    private final Link link;
    private final Pipe pipe;
    private long age;
    private long sinceHeard;
    private long sinceWritten;
    private long stalled;
    private long writtenBytes;

    Heartbeat(Link link, Pipe pipe) {
        this.link = link;
        this.pipe = pipe;
    }

    /** The timer: {@code step} nanoseconds have passed. */
    void advance(long step) {
        try {
            keepTime(step);
        } catch (IOException e) {
            link.lost(e);
        } catch (RuntimeException | Error e) {
            link.abort("keeping its time failed: " + PeerText.printable(e));
        }
    }

    private void keepTime(long step) throws IOException {
        LinkOptions options = link.group.options();
        Terms terms = link.terms();
        long silenceLimit = Durations.nanos(options.maxSilence());
        boolean wrote = link.outbox.writtenBytes() != writtenBytes;
        writtenBytes = link.outbox.writtenBytes();
        link.incoming.settle();
        age += step;
        sinceHeard = hasHeard(step, silenceLimit) ? 0 : sinceHeard + step;
        sinceWritten = wrote ? 0 : sinceWritten + step;
        stalled = wrote || link.outbox.isIdle() ? 0 : stalled + step;

        Duration helloLimit = options.transport().connectTimeout();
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
        } else if (terms.toleratedSilenceNanos() > 0 && isBeatDue(sinceWritten, step, terms.toleratedSilenceNanos())) {
            beat();
        }
    }

    /**
     * A look at the pulse is a system call, so it is not taken at each step. Yet an old pulse must not pass for a fresh
     * one: looking starts just before the next is due, and bytes clear any that came before them.
     */
    private boolean hasHeard(long step, long silenceLimit) throws IOException {
        boolean bytes = link.inbox.heard;
        if (bytes) {
            link.inbox.heard = false;
        }
        boolean looks = link.terms().isYonder() && (bytes || isBeatDue(sinceHeard + 2 * step, step, silenceLimit));
        return (looks && pipe.feelPulse()) || bytes;
    }

    private void beat() throws IOException {
        if (pipe.pulse()) {
            sinceWritten = 0;
        } else {
            link.notice(Messages.PING, null);
        }
    }

    /** Leaves the larger part of the listener's patience for pauses and delays. */
    private static boolean isBeatDue(long silence, long step, long patience) {
        return silence + 2 * step > patience / 5 * 2;
    }
}
