package dev.yonder.objects.session;

import dev.yonder.link.Clock;
import dev.yonder.link.Link;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.List;

/**
 * Has each session let go of what the garbage collector has found unused. An endpoint may have thousands of idle ones,
 * so it passes those by unless there is a sign that the collector has run.
 */
final class Sweeper implements Clock.PeriodicCheck {
    /** A concurrent collector may find old objects and give no sign. */
    private static final int MOST_STEPS_BETWEEN = 10;

    private final Collection<Link> links;
    private WeakReference<Object> sign = new WeakReference<>(new Object());
    private int stepsUntilDue;

    Sweeper(Collection<Link> links) {
        this.links = links;
    }

    @Override
    public void step(long nanos, List<Link> active) {
        boolean collected = sign.refersTo(null);
        boolean isDue = collected || --stepsUntilDue <= 0;
        if (collected) {
            sign = new WeakReference<>(new Object());
        }
        if (isDue) {
            // The JVM reports what it has collected a moment later.
            stepsUntilDue = collected ? 1 : MOST_STEPS_BETWEEN;
        }
        for (Link link : isDue ? links : active) {
            ((Session) link.handler()).sweep();
        }
    }
}
