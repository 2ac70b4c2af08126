package dev.yonder.link;

import dev.yonder.concurrent.Durations;
import dev.yonder.link.calls.IncomingCalls;
import dev.yonder.link.io.Lifecycle;
import dev.yonder.link.io.Outbox;
import dev.yonder.link.io.Traffic;
import dev.yonder.protocol.NegotiatedSettings;
import dev.yonder.transport.Pipe;
import java.io.IOException;
import java.time.Duration;

/**
 * Notices a peer that never says hello, falls silent or stops reading, and keeps this end from looking silent. Time is
 * counted in the clock's own steps, so that a pause of this process is not held against the peer.
 *
 * <p>An endpoint may have thousands of idle links. Until one is used or something falls due, a step only counts here.
 */
final class Heartbeat {
    /** A look at the pulse is a system call. A silence is noticed later by the time between two. */
    private static final int LOOKS_PER_SILENCE = 10;

    private final Lifecycle link;
    private final Outbox outbox;
    private final IncomingCalls incoming;
    private final Traffic traffic;
    private final LinkOptions options;
    private final Pipe pipe;

    /** What the peer's patience allows the clock. */
    volatile long longestStep = Clock.LONGEST_STEP;

    private volatile NegotiatedSettings settings = NegotiatedSettings.NONE;

    // The rest is the timer's own.
    private boolean busy = true;
    private long age;
    private long heardAt;
    private long wroteAt;
    private long dueAt;
    private long stalled;
    private long writtenBytes;

    Heartbeat(Lifecycle link, Pipe pipe, Outbox outbox, IncomingCalls incoming, Traffic traffic, LinkOptions options) {
        this.outbox = outbox;
        this.incoming = incoming;
        this.traffic = traffic;
        this.options = options;
        this.link = link;
        this.pipe = pipe;
    }

    /** Returns the longest step of the clock that the peer's patience allows. */
    long onAgreed(NegotiatedSettings agreed) {
        settings = agreed;
        if (agreed.toleratedSilenceNanos() > 0) {
            longestStep = Clock.stepFor(agreed.toleratedSilenceNanos());
        }
        traffic.noteUsed();
        return longestStep;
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
            if (traffic.takeUsed() || busy || link.overflowed) {
                inspect(step);
            }
            boolean heard = traffic.takeHeard();
            if (heard || age >= dueAt) {
                keepAlive(step, heard);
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
        NegotiatedSettings agreed = settings;
        boolean wrote = outbox.writtenBytes() != writtenBytes;
        boolean unsent = !outbox.isIdle();
        writtenBytes = outbox.writtenBytes();
        wroteAt = wrote ? age : wroteAt;
        stalled = wrote || !unsent ? 0 : stalled + step;
        busy = !incoming.settle() || unsent || !agreed.isAgreed();
        dueAt = age;

        Duration helloLimit = options.transport().connectTimeout();
        if (link.overflowed) {
            link.abort("a thread ran out of stack in the middle of a call; look for endless recursion");
        } else if (!agreed.isAgreed()) {
            if (age - step > Durations.nanos(helloLimit)) {
                link.abort("no hello was completed within connectTimeout (" + Durations.text(helloLimit) + ")");
            }
        } else if (stalled >= Durations.nanos(options.maxSilence()) && (agreed.isYonder() || outbox.isCongested())) {
            link.abort("nothing could be sent for maxSilence (" + Durations.text(options.maxSilence())
                    + "): the receiver has stopped reading");
        }
    }

    private void keepAlive(long step, boolean heard) throws IOException {
        NegotiatedSettings agreed = settings;
        if (!agreed.isYonder()) {
            heardAt = age;
            dueAt = Long.MAX_VALUE;
            return;
        }
        Duration maxSilence = options.maxSilence();
        long patience = Durations.nanos(maxSilence);
        // Also after bytes, so that an old pulse does not pass for a fresh one later.
        if (pipe.feelPulse() || heard) {
            heardAt = age;
        } else if (age - heardAt >= patience) {
            link.abort("nothing arrived for maxSilence (" + Durations.text(maxSilence)
                    + "): the sender is frozen or cut off");
            return;
        }
        long untilBeat = beatInterval(agreed.toleratedSilenceNanos(), step);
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
            outbox.ping();
            writtenBytes = outbox.writtenBytes();
            busy |= !outbox.isIdle();
        }
        wroteAt = age;
    }

    /** Leaves half the listener's patience for pauses and delays. A patience of zero has no end. */
    private static long beatInterval(long patience, long step) {
        return patience <= 0 ? Long.MAX_VALUE / 2 : patience / 2 - step;
    }
}
