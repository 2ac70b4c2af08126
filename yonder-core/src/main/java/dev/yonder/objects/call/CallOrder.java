package dev.yonder.objects.call;

import dev.yonder.objects.refs.Import;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The one place that orders a call after what must precede it. A thread may have left three things undone: calls that it
 * has made but that may not have run, iterators that have read further than it has, and writes to copies.
 */
public final class CallOrder {
    private static final int MAX_PREFETCHES = 16;
    private static final ThreadLocal<Undone> UNDONE = ThreadLocal.withInitial(Undone::new);

    /** Spares programs that leave nothing undone the thread-local. A thread always sees its own write. */
    private static boolean everUsed;

    private final AtomicInteger activity = new AtomicInteger();
    private final AtomicInteger collectionChanges = new AtomicInteger();
    private final Runnable updateMirrors;

    /** {@code updateMirrors} sends the changes to the objects that both ends have an instance of. */
    public CallOrder(Runnable updateMirrors) {
        this.updateMirrors = updateMirrors;
    }

    /** Calls that a thread has made, but that may not have run yet. Its next call must not overtake them. */
    public interface Deferred {
        /**
         * Sees to it that these calls run before one to {@code next}, which is null for a call that has no order with
         * any. Returns what the thread's later calls still have to follow, if anything.
         */
        @Nullable
        Deferred precede(@Nullable Import next);

        /** Sends what can be sent without waiting. */
        default void hurry() {}
    }

    /** An iterator that has read ahead. */
    public interface Prefetch {
        /** Hands back what it has not used, since this thread is about to do something that could change it. */
        void handBack();
    }

    /** A copy of part of a peer's object, which this thread may write to. */
    public interface Copy {
        /** Sends what has been written since the last time. Returns whether to ask again before the next call. */
        boolean sendChanges();
    }

    private static final class Undone {
        List<Copy> copies = List.of();

        final Queue<WeakReference<Prefetch>> prefetches = new ArrayDeque<>();

        @Nullable
        Deferred latest;
    }

    /** Has this thread's next call that may change anything first hand back what {@code prefetch} has not used. */
    public static void register(Prefetch prefetch) {
        everUsed = true;
        Queue<WeakReference<Prefetch>> open = UNDONE.get().prefetches;
        if (open.size() == MAX_PREFETCHES) {
            handBack(open.remove());
        }
        open.add(new WeakReference<>(prefetch));
    }

    public static void watch(Copy copy) {
        everUsed = true;
        Undone undone = UNDONE.get();
        undone.copies = undone.copies.isEmpty() ? new ArrayList<>() : undone.copies;
        undone.copies.add(copy);
    }

    /** Comes before this thread answers a call, since the peer goes on from there. */
    public static void beforeAnswer() {
        sendChangesToCopies();
        handBackPrefetches();
        Deferred latest = everUsed ? UNDONE.get().latest : null;
        if (latest != null) {
            latest.hurry();
        }
    }

    private static void sendChangesToCopies() {
        if (everUsed && !UNDONE.get().copies.isEmpty()) {
            // Sending is itself a call, which must find none.
            Undone undone = UNDONE.get();
            List<Copy> copies = undone.copies;
            undone.copies = List.of();
            try {
                copies.removeIf(copy -> !copy.sendChanges());
            } finally {
                undone.copies = copies;
            }
        }
    }

    private static void handBackPrefetches() {
        if (everUsed) {
            for (Queue<WeakReference<Prefetch>> open = UNDONE.get().prefetches; !open.isEmpty(); ) {
                handBack(open.remove());
            }
        }
    }

    /** Lets go of this thread's latest calls if they are {@code calls}, which have all run. */
    public static void forget(Deferred calls) {
        Undone undone = UNDONE.get();
        undone.latest = undone.latest == calls ? null : undone.latest;
    }

    /**
     * Comes before every call that this thread sends to {@code target}, or adds to {@code joining}. It may wait, and
     * may throw what an earlier call did.
     */
    public void before(RemoteMethod.Effect effect, @Nullable Import target, @Nullable Deferred joining) {
        if (effect != RemoteMethod.Effect.MIRRORS) {
            sendChangesToCopies();
            updateMirrors.run();
        }
        if (effect != RemoteMethod.Effect.READS && effect != RemoteMethod.Effect.MIRRORS) {
            handBackPrefetches();
            noteActivity();
        }
        if (everUsed || joining != null) {
            Undone undone = UNDONE.get();
            Deferred latest = undone.latest;
            if (latest != null && latest != joining) {
                undone.latest = latest.precede(target);
            }
            if (joining != null && undone.latest != joining) {
                everUsed = true;
                undone.latest = joining;
            }
        }
    }

    /** Comes after a call, or once it is sent if nobody waits for it. */
    void after(RemoteMethod.Effect effect) {
        if (effect == RemoteMethod.Effect.CHANGES_COLLECTION) {
            collectionChanges.incrementAndGet();
        }
    }

    /** Counts a call, in either direction, that may have changed something. */
    public void noteActivity() {
        // A lost update still changes it.
        activity.setRelease(activity.getPlain() + 1);
    }

    /** Differs after each call on this connection that may have changed something. */
    public int activity() {
        return activity.get();
    }

    /** Differs after each of this end's calls that may have changed a collection. */
    public int collectionChanges() {
        return collectionChanges.get();
    }

    private static void handBack(WeakReference<Prefetch> reference) {
        Prefetch prefetch = reference.get();
        if (prefetch != null) {
            prefetch.handBack();
        }
    }
}
