package dev.yonder.dispatch;

import dev.yonder.api.RefusedException;
import dev.yonder.concurrent.Durations;
import dev.yonder.link.Clock;
import dev.yonder.link.Link;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.calls.OutgoingCall;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Looks, on the timer, for calls that have long been queued behind one holder. If that holder is waiting for the very
 * peer whose call is queued, or for a signal that the queued call could give, each probably waits for the other, and the
 * queued call fails.
 */
final class StuckCalls implements Clock.PeriodicCheck {
    private static final String ADVICE = "if the service is thread-safe, serve it with Dispatcher.threaded()";

    private final Duration limit;

    /** For each call and wait seen at the last step, the nanoseconds since it was first seen. Weak, so that an answered call's arrays can be collected. */
    private Map<Object, Long> ages = Map.of();

    private final Set<IncomingCall> reported = Collections.newSetFromMap(new WeakHashMap<>());

    /** What the holders of guards were waiting for at the last step, where calls were queued behind them. */
    private Map<Guard<?>, Stall> stalls = Map.of();

    private record Stall(SignalWait signal, long nanos) {}

    StuckCalls(Clock clock, Duration limit) {
        this.limit = limit;
        clock.measure(Durations.nanos(limit));
    }

    @Override
    public void step(long step, List<Link> active) {
        Map<Object, Long> previous = ages;
        ages = new WeakHashMap<>();
        List<IncomingCall> stuck = new ArrayList<>();
        Map<Object, IncomingCall> holders = new HashMap<>();
        Set<Guard<?>> busy = new HashSet<>();
        Set<Guard<?>> awaited = new HashSet<>();
        for (Link link : active) {
            for (IncomingCall call : link.incoming().all()) {
                if (call.isQueued()) {
                    if (grow(call, previous, step)) {
                        stuck.add(call);
                    }
                    if (call.guard() instanceof Guard<?> guard) {
                        awaited.add(guard);
                    }
                } else if (call.isRunning()) {
                    OutgoingCall wait = call.blockedOn();
                    if (wait != null) {
                        grow(wait, previous, step);
                    }
                    if (grow(call, previous, step)) {
                        // A nested call only borrows the guard, so the outermost is the one to name.
                        holders.merge(call.guard(), call, (first, other) -> first.waiter() == null ? first : other);
                    }
                    if (call.body() instanceof Job job && job.partner != null) {
                        job.partner.purge();
                        holders.merge(job.partner, call, (first, other) -> first.isBlocking() ? other : first);
                    }
                    if (call.guard() instanceof Guard<?> guard) {
                        busy.add(guard);
                    }
                }
            }
        }
        busy.forEach(Guard::purge);
        noteStalls(awaited, step);
        reported.retainAll(ages.keySet());
        for (IncomingCall call : stuck) {
            IncomingCall holder = holders.get(call.guard());
            if (holder != null) {
                resolve(call, holder);
            }
        }
    }

    /** Ages {@code subject} by one step, and returns whether it has reached the limit. */
    private boolean grow(Object subject, Map<Object, Long> previous, long step) {
        long age = previous.getOrDefault(subject, -step) + step;
        ages.put(subject, age);
        return age >= Durations.nanos(limit);
    }

    private void noteStalls(Set<Guard<?>> guards, long step) {
        Map<Guard<?>, Stall> previous = stalls;
        stalls = new HashMap<>();
        for (Guard<?> guard : guards) {
            SignalWait signal = SignalWait.of(guard.holder());
            if (signal != null) {
                Stall before = previous.get(guard);
                boolean isSame = before != null && before.signal.equals(signal);
                stalls.put(guard, new Stall(signal, before != null && isSame ? before.nanos + step : 0));
            }
        }
    }

    private void resolve(IncomingCall call, IncomingCall holder) {
        String waited = call.body() + " has waited " + Durations.text(limit) + " behind " + holder.body();
        OutgoingCall wait = holder.blockedOn();
        // Behind a call of its own thread, it is only where it would be locally, unless that thread is needed.
        boolean isBehindOwn = call.guard() instanceof Partner;
        Stall stall = wait == null ? stalls.get(call.guard()) : null;
        if (stall != null && stall.nanos >= Durations.nanos(limit)) {
            call.reject(new RefusedException(waited + ", which waits in " + stall.signal.place() + ", perhaps for this"
                    + " very call, and so never ran. Calls take turns: " + ADVICE + "; if that wait ends by itself,"
                    + " raise maxStuck"));
        } else if (wait != null && wait.sender() == call.sender() && (!isBehindOwn || call.isBlocking())) {
            if (ages.getOrDefault(wait, 0L) >= Durations.nanos(limit)) {
                call.reject(new RefusedException(waited + ", which is itself waiting for this peer, and so never ran."
                        + " Make the call on the callback's own thread"
                        + (isBehindOwn
                                ? ", or let the callback return without the calling thread"
                                : " or, " + ADVICE)));
            }
        } else if (!isBehindOwn && reported.add(holder)) {
            System.getLogger("dev.yonder").log(Level.WARNING, waited + "; " + ADVICE);
        }
    }
}
