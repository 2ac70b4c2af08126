package dev.yonder.link;

import dev.yonder.transport.Pipe;
import java.io.IOException;
import java.time.Duration;

/**
 * Notices a peer that never says hello, falls silent or stops reading, and keeps this end from looking silent. Time is
 * counted in the clock's own steps, so that a pause of this process is not held against the peer.
 *
 * <p>An endpoint may have thousands of idle links. Until something stirs one or falls due, a step only counts here.
 */
final class Heartbeat {
    /** A look at the pulse is a system call. A silence is noticed later by the time between two. */
    private static final int LOOKS_PER_SILENCE = 10;

    private final Link link;
    private final Pipe pipe;

    /** What the peer's patience allows the clock. */
    volatile long longestStep = Clock.LONGEST_STEP;

    /** Whether bytes have arrived since the last look. */
    private volatile boolean heard;

    /** Whether a message other than a heartbeat has come or been queued since then. */
    private volatile boolean stirred;

    // The rest is the timer's own.
    private boolean busy = true;
    private long age;
    private long heardAt;
    private long wroteAt;
    private long dueAt;
    private long stalled;
    private long writtenBytes;

    Heartbeat(Link link, Pipe pipe) {
        this.link = link;
        this.pipe = pipe;
    }

    /** The reader: bytes have arrived. */
    void hear() {
        if (!heard) {
            heard = true;
        }
    }

    /** Any thread, <em>after</em> it has added a call or a frame to the link. */
    void stir() {
        if (!stirred) {
            stirred = true;
        }
    }

    /**
     * The timer: {@code step} nanoseconds have passed, and {@code lateness} more in which this process stood still.
     * Returns whether the link has anything under way.
     */
    boolean advance(long step, long lateness) {
        age += step;
        if (lateness > step) {
            // The peer has heard nothing meanwhile, so the next beat is that much nearer.
            wroteAt -= lateness;
            dueAt = age;
        }
        try {
            if (busy || stirred || link.overflowed) {
                inspect(step);
            }
            if (heard || age >= dueAt) {
                keepAlive(step);
            }
        } catch (IOException e) {
            link.lost(e);
        } catch (OutOfMemoryError e) {
            // Nothing is lost by looking again at the next step.
            busy = true;
        } catch (RuntimeException | Error e) {
            link.abort("keeping its time", e);
        }
        return busy;
    }

    private void inspect(long step) {
        stirred = false;
        LinkOptions options = link.group.options();
        Terms terms = link.terms();
        boolean wrote = link.outbox.writtenBytes() != writtenBytes;
        boolean unsent = !link.outbox.isIdle();
        writtenBytes = link.outbox.writtenBytes();
        wroteAt = wrote ? age : wroteAt;
        stalled = wrote || !unsent ? 0 : stalled + step;
        busy = !link.incoming.settle() || unsent || !terms.isAgreed();
        dueAt = age;

        Duration helloLimit = options.transport().connectTimeout();
        if (link.overflowed) {
            link.abort("a thread ran out of stack in the middle of a call; look for endless recursion");
        } else if (!terms.isAgreed()) {
            if (age - step > Durations.nanos(helloLimit)) {
                link.abort("no hello was completed within connectTimeout (" + Durations.text(helloLimit) + ")");
            }
        } else if (stalled >= Durations.nanos(options.maxSilence()) && (terms.isYonder() || link.isCongested())) {
            link.abort("nothing could be sent for maxSilence (" + Durations.text(options.maxSilence())
                    + "): the receiver has stopped reading");
        }
    }

    private void keepAlive(long step) throws IOException {
        boolean bytes = heard;
        if (bytes) {
            // Clearing it in any case would lose a beat that came just after the look.
            heard = false;
        }
        Terms terms = link.terms();
        if (!terms.isYonder()) {
            heardAt = age;
            dueAt = Long.MAX_VALUE;
            return;
        }
        Duration maxSilence = link.group.options().maxSilence();
        long patience = Durations.nanos(maxSilence);
        // Also after bytes, so that an old pulse does not pass for a fresh one later.
        if (pipe.feelPulse() || bytes) {
            heardAt = age;
        } else if (age - heardAt >= patience) {
            link.abort("nothing arrived for maxSilence (" + Durations.text(maxSilence)
                    + "): the sender is frozen or cut off");
            return;
        }
        long untilBeat = beatInterval(terms.toleratedSilenceNanos(), step);
        if (age - wroteAt >= untilBeat) {
            beat();
        }
        long rest = Math.min(patience - (age - heardAt), untilBeat - (age - wroteAt));
        dueAt = age + (pipe.hasPulse() ? Math.min(rest, patience / LOOKS_PER_SILENCE) : rest);
    }

    private void beat() throws IOException {
        if (pipe.hasPulse()) {
            pipe.pulse();
        } else {
            link.outbox.ping();
            writtenBytes = link.outbox.writtenBytes();
            busy |= !link.outbox.isIdle();
        }
        wroteAt = age;
    }

    /** Leaves half the listener's patience for pauses and delays. A patience of zero has no end. */
    private static long beatInterval(long patience, long step) {
        return patience <= 0 ? Long.MAX_VALUE / 2 : patience / 2 - step;
    }
}
