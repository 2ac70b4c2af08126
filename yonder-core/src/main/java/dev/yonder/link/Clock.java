package dev.yonder.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Threads;
import dev.yonder.concurrent.Timer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps an endpoint's time while it has links, in steps of a tenth of the shortest time that has to be told. */
public final class Clock {
    static final long SHORTEST_STEP = TimeUnit.MILLISECONDS.toNanos(10);
    static final long LONGEST_STEP = TimeUnit.SECONDS.toNanos(1);

    /** Runs on the timer, and must not block. */
    public interface PeriodicCheck {
        /** {@code nanos} have passed. Links that are not among the {@code active} have no call from their peer. */
        void step(long nanos, List<Link> active);
    }

    /** A lambda that captures two longs costs a new JVM four generated classes. */
    private record Step(Clock clock, long nanos, long dueAt) implements Runnable {
        @Override
        public void run() {
            clock.advance(nanos, System.nanoTime() - dueAt);
        }
    }

    private final Collection<Link> links;
    private final List<PeriodicCheck> checks = new CopyOnWriteArrayList<>();

    /** What this end's own limits need. A peer may need less, for as long as it stays. */
    @GuardedBy("this")
    private long ownStep = LONGEST_STEP;

    @GuardedBy("this")
    private long step = LONGEST_STEP;

    /** The shortest step that was asked for since the last one began. */
    @GuardedBy("this")
    private long asked = LONGEST_STEP;

    @GuardedBy("this")
    private Timer.@Nullable Alarm nextStep;

    Clock(Collection<Link> links) {
        this.links = links;
    }

    public void everyStep(PeriodicCheck check) {
        checks.add(check);
    }

    /** Makes the steps short enough, for good, to tell when {@code nanos} have passed. */
    public synchronized void measure(long nanos) {
        ownStep = Math.min(ownStep, stepFor(nanos));
        shorten(ownStep);
    }

    /** Shortens the next step. After that, the links' {@link Heartbeat#longestStep}s decide. */
    synchronized void shorten(long nanos) {
        asked = Math.min(asked, nanos);
        if (nanos < step) {
            step = nanos;
            if (nextStep != null && nextStep.cancel()) {
                schedule();
            }
        }
    }

    /** To be called after a link was added or removed. */
    synchronized void linksChanged() {
        if (links.isEmpty() && nextStep != null) {
            nextStep.cancel();
            nextStep = null;
        } else if (!links.isEmpty() && nextStep == null) {
            schedule();
        }
    }

    static long stepFor(long nanos) {
        return Math.max(SHORTEST_STEP, Math.min(LONGEST_STEP, nanos / 10));
    }

    @GuardedBy("this")
    private void schedule() {
        long nanos = step;
        // All clocks of a machine step together, so that their heartbeats come in bursts and share a wake-up.
        long delay = nanos + nanos / 2 - Math.floorMod(System.nanoTime() + nanos / 2, nanos);
        nextStep = Timer.after(delay, new Step(this, nanos, System.nanoTime() + delay));
    }

    private void advance(long nanos, long lateness) {
        synchronized (this) {
            step = Math.min(ownStep, asked);
            asked = LONGEST_STEP;
            if (nextStep != null) {
                nextStep.cancel();
                schedule();
            }
        }
        List<Link> active = new ArrayList<>();
        long needed = LONGEST_STEP;
        for (Link link : links) {
            if (link.heartbeat.advance(nanos, lateness)) {
                active.add(link);
            }
            needed = Math.min(needed, link.heartbeat.longestStep);
        }
        shorten(needed);
        checks.forEach(check -> Threads.attempt("A periodic check of the timer", () -> check.step(nanos, active)));
    }
}
