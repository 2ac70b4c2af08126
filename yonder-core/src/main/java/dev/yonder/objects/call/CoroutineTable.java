package dev.yonder.objects.call;

import dev.yonder.concurrent.CallbackQueue;
import dev.yonder.objects.kotlin.Coroutines;
import dev.yonder.objects.kotlin.Jobs;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.WireException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The suspend calls that are under way on one connection, both ways. A blocking callback runs on the thread that waits
 * for the outer call, and this table lets a suspending one run in the coroutine that does.
 */
public final class CoroutineTable {
    /** Sends cancellations, since the thread that cancels may be a timer's. */
    final CallbackQueue cancellations = new CallbackQueue();

    private final AtomicLong lastId = new AtomicLong();

    /** The contexts of this end's callers, by the id of their call. */
    private final Map<Long, Object> callers = new ConcurrentHashMap<>();

    /** The peer's calls, by their job, and by their dispatcher if they have one of their own. */
    private final Map<Object, Served> served = new ConcurrentHashMap<>();

    private record Served(long id, @Nullable Object dispatcher) {}

    /**
     * What a suspend call says of the coroutine that made it.
     *
     * @param id the caller's number for this call, or zero if the caller is no coroutine
     * @param outer the receiver's number for the call inside which this one was made, or zero
     */
    public record Origin(long id, long outer, State state) {
        static final String KEY = "yonder.coroutine";
        private static final Origin NONE = new Origin(0, 0, State.ACTIVE);

        public enum State {
            ACTIVE,
            CANCELLED,
            /** It has left the outer call's job, as {@code withContext(NonCancellable)} does. */
            DETACHED
        }

        public static Origin of(Map<String, String> metadata) {
            String text = metadata.get(KEY);
            if (text == null) {
                return NONE;
            }
            try {
                String[] parts = text.split(" ", 3);
                return new Origin(Long.parseLong(parts[0]), Long.parseLong(parts[1]), State.valueOf(parts[2]));
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new WireException(KEY + " is not two numbers and a state: " + PeerText.printable(text));
            }
        }

        String text() {
            return id + " " + outer + " " + state;
        }
    }

    /** Notes a caller, until {@link #removeCaller}. */
    Origin addCaller(Coroutines coroutines, Object context) {
        long id = lastId.incrementAndGet();
        callers.put(id, context);
        Jobs jobs = coroutines.jobs;
        Object own = jobs == null ? null : jobs.jobOf(context);
        if (jobs == null || own == null) {
            return new Origin(id, 0, Origin.State.ACTIVE);
        }
        Origin.State state = jobs.isCancelled(own) ? Origin.State.CANCELLED : Origin.State.ACTIVE;
        Object dispatcher = coroutines.dispatcherOf(context);
        for (Object job = own; job != null && !served.isEmpty(); job = jobs.parentOf(job)) {
            Served outer = served.get(job);
            if (outer != null) {
                // Code that has chosen another dispatcher would not run on the outer caller's locally either.
                return new Origin(id, Objects.equals(outer.dispatcher, dispatcher) ? outer.id : 0, state);
            }
        }
        Served outer = dispatcher == null || state == Origin.State.CANCELLED ? null : served.get(dispatcher);
        return outer == null ? new Origin(id, 0, state) : new Origin(id, outer.id, Origin.State.DETACHED);
    }

    void removeCaller(Origin origin) {
        callers.remove(origin.id);
    }

    /** The context of the coroutine that waits for the call inside which the peer has made this one, if any. */
    public @Nullable Object waitingFor(Origin origin) {
        return callers.get(origin.outer);
    }

    /** Notes that coroutines with this job or dispatcher work for the peer's call, until {@link #removeServed}. */
    public void addServed(Object jobOrDispatcher, Origin origin, @Nullable Object dispatcher) {
        served.put(jobOrDispatcher, new Served(origin.id, dispatcher));
    }

    public void removeServed(Object jobOrDispatcher) {
        served.remove(jobOrDispatcher);
    }
}
