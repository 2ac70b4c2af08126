package dev.yonder.dispatch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Heap;
import dev.yonder.concurrent.Threads;
import dev.yonder.concurrent.Timer;
import dev.yonder.concurrent.Workers;
import dev.yonder.link.io.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a bounded number of calls run at once, in arrival order. A call that has to wait needs no thread: whoever ends
 * the one before it runs it, passes it on, or wakes the thread that waits with it.
 */
final class Guard<E extends Guard.Entry> {
    /** A link's reader that runs other links' calls for longer than this keeps its own waiting. */
    private static final long HELPING_NANOS = 100_000;

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final int width;
    private final Consumer<E> action;

    @GuardedBy("this")
    private final Queue<E> queue = new ArrayDeque<>(1);

    @GuardedBy("this")
    private int running;

    @GuardedBy("this")
    private boolean retrying;

    /**
     * The queued call whose thread is being woken to try again. Brief calls may pass it meanwhile. If the guard were kept
     * for it, they would all have to sleep too, and the queue would never empty.
     */
    @GuardedBy("this")
    private @Nullable E invited;

    /** The thread inside a guard of width one. Others only ask what it waits for, so a stale reading does no harm. */
    private @Nullable Thread holder;

    /** The threads that have gone in beside it, because it was waiting for them. */
    private final List<Thread> lockOwners = new CopyOnWriteArrayList<>();

    /** All that a guard knows of a call. */
    interface Entry {
        /** Whether it has been cancelled, and nobody waits for its turn. */
        boolean isObsolete();

        /** Whether it is expected to end sooner than another thread could be woken. */
        boolean isBrief();

        /** The same for all calls that came on one link. */
        Object link();

        /** Whether that link is not taking answers just now, so that a result would only pile up. */
        boolean isLinkCongested();

        /** Whether it must run on one particular thread. */
        boolean hasOwnThread();

        void postToOwnThread(Runnable work);

        /** Whether that thread waits for it, and is only woken to {@link #tryRunInvited} instead of being given its turn. */
        default boolean entersByItself() {
            return false;
        }
    }

    /** {@code action} runs a call whose turn has come. */
    Guard(int width, Consumer<E> action) {
        this.width = width;
        this.action = action;
    }

    /** A link's reader: returns the work that runs a call, or null if that is seen to. */
    @Nullable
    Work admit(E entry) {
        E next = enter(entry);
        return next == null ? null : place(next, /* isReader= */ true);
    }

    /** Runs a call on this thread if it need not wait. Returns whether it did. */
    boolean tryRun(E entry) {
        if (entry.isLinkCongested() || !tryEnter(entry)) {
            return false;
        }
        handOff(runAndLeave(entry));
        return true;
    }

    /** The same for a call that is queued, and that its thread has been woken for. */
    boolean tryRunInvited(E entry) {
        E next;
        synchronized (this) {
            if (invited != entry) {
                return false;
            }
            invited = null;
            if (running == width) {
                return false;
            }
            queue.remove(entry);
            running++;
            next = next();
        }
        handOff(next);
        handOff(runAndLeave(entry));
        return true;
    }

    /** Whether a call inside waits for a lock that this thread has kept from an earlier call. */
    boolean waitsForThisThread() {
        return LockOwners.waitsForThisThread(holder) || lockOwners.stream().anyMatch(LockOwners::waitsForThisThread);
    }

    /** The thread inside, unless there can be several. */
    @Nullable
    Thread holder() {
        return isParallel() ? null : holder;
    }

    /** The thread inside, if it is waiting for anyone's lock. */
    @Nullable
    Thread blockedHolder() {
        Thread inside = holder;
        return LockOwners.waitsForAnyThread(inside) ? inside : null;
    }

    /** Runs a call out of turn, since the one inside {@link #waitsForThisThread} and would do so for ever. */
    void runOutOfTurn(E entry) {
        lockOwners.add(Thread.currentThread());
        try {
            action.accept(entry);
        } finally {
            lockOwners.remove(Thread.currentThread());
        }
    }

    /** Queues a call that has a thread of its own. */
    void enqueue(E entry) {
        handOff(enter(entry));
    }

    /** Takes a call that {@link Entry#entersByItself} out of the queue. */
    void withdraw(E entry) {
        E next;
        synchronized (this) {
            queue.remove(entry);
            invited = invited == entry ? null : invited;
            next = next();
        }
        handOff(next);
    }

    boolean isParallel() {
        return width > 1;
    }

    /** Forgets queued calls that were cancelled. */
    synchronized void purge() {
        queue.removeIf(Entry::isObsolete);
    }

    private @Nullable Work place(E entry, boolean isReader) {
        Turn turn = new Turn(entry, isReader);
        if (!entry.hasOwnThread()) {
            return turn;
        }
        entry.postToOwnThread(turn);
        return null;
    }

    private synchronized @Nullable E enter(E entry) {
        boolean congested = entry.isLinkCongested();
        if (!congested && !entry.entersByItself() && tryEnter(entry)) {
            return entry;
        }
        queue.add(entry);
        if (congested) {
            // Looking through the queue for each of a flood of calls would take quadratic time.
            retrySoon();
            return null;
        }
        return next();
    }

    private synchronized boolean tryEnter(E entry) {
        boolean isFree =
                running < width && (queue.isEmpty() || (invited != null && entry.entersByItself() && entry.isBrief()));
        running += isFree ? 1 : 0;
        return isFree;
    }

    private synchronized @Nullable E leave() {
        running--;
        return next();
    }

    /** Takes the first call whose peer is reading its answers. */
    @GuardedBy("this")
    private @Nullable E next() {
        if (running == width || invited != null || queue.isEmpty()) {
            return null;
        }
        List<Object> congested = new ArrayList<>();
        for (Iterator<E> entries = queue.iterator(); entries.hasNext(); ) {
            E entry = entries.next();
            if (congested.contains(entry.link())) {
                continue;
            }
            if (entry.isLinkCongested()) {
                congested.add(entry.link());
                retrySoon();
            } else if (entry.entersByItself()) {
                invited = entry;
                return entry;
            } else {
                entries.remove();
                running++;
                return entry;
            }
        }
        return null;
    }

    @GuardedBy("this")
    private void retrySoon() {
        if (!retrying) {
            Timer.after(RETRY_NANOS, this::retry);
            retrying = true;
        }
    }

    private synchronized void retry() {
        retrying = false;
        for (E entry = next(); entry != null; entry = next()) {
            handOff(entry);
        }
    }

    private @Nullable E runAndLeave(E entry) {
        holder = Thread.currentThread();
        try {
            action.accept(entry);
        } catch (RuntimeException | Error e) {
            // The guard must open again, and the calls behind this one must still run.
            Threads.report("Running a call", e);
        }
        holder = null;
        Heap.awaitRoom();
        return leave();
    }

    private void handOff(@Nullable E entry) {
        Work turn = entry == null ? null : place(entry, /* isReader= */ false);
        if (turn != null) {
            Workers.run(turn);
        }
    }

    /** One call's time inside the guard, and that of the calls which queue behind it. */
    private final class Turn implements Work {
        private final E first;
        private final boolean isReader;

        Turn(E first, boolean isReader) {
            this.first = first;
            this.isReader = isReader;
        }

        @Override
        public boolean isBrief() {
            return first.isBrief();
        }

        @Override
        public boolean isParallel() {
            return Guard.this.isParallel();
        }

        @Override
        public void run() {
            E next = runAndLeave(first);
            long start = next == null ? 0 : System.nanoTime();
            while (next != null && mayRunHere(next, start)) {
                // The last call's interrupt is not this one's.
                Thread.interrupted();
                next = runAndLeave(next);
            }
            handOff(next);
        }

        private boolean mayRunHere(E entry, long start) {
            return !first.hasOwnThread()
                    && !entry.hasOwnThread()
                    && (!isReader || (entry.isBrief() && System.nanoTime() - start < HELPING_NANOS));
        }
    }
}
