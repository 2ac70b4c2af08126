package dev.yonder.dispatch;

import dev.yonder.concurrent.Threads;
import dev.yonder.link.calls.ThreadContext;
import dev.yonder.link.io.LinkReader;
import dev.yonder.link.io.Waiter;
import dev.yonder.link.io.Work;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs the work that is queued for it, in order. While one link supplies all of that, the thread reads
 * the link itself, which saves a hand-over on each call.
 */
public final class DedicatedThread implements Executor {
    /** After this many calls in a row, the next is expected to go the same way. */
    public static final int STREAK = 4;

    /** Nobody counts a link's dedicated threads, so each yields for as long as it would to this many. */
    private static final int ASSUMED_WAITERS = 64;

    private final Queue<Item> queue = new ConcurrentLinkedQueue<>();
    private final Thread thread;
    private volatile @Nullable ThreadContext context;

    /** Its time with one link, while that lasts. */
    private volatile @Nullable Wait currentWait;

    // The rest belongs to the thread.
    /** Goes before the queue. It spares what the thread has read itself the queue's atomic steps. */
    private @Nullable Item first;

    private @Nullable Source latest;
    private int streak;
    private boolean stopped;

    private record Item(@Nullable Source source, Work work) {}

    /** One link, as it supplies dedicated threads. */
    public static final class Source {
        private final LinkReader reader;

        public Source(LinkReader reader) {
            this.reader = reader;
        }

        /** The link's reader: queues a call. */
        public void submit(DedicatedThread target, Work work) {
            boolean isOwn = Thread.currentThread() == target.thread;
            if (isOwn && !target.hasQueued()) {
                target.first = new Item(this, work);
                return;
            }
            Wait wait = target.currentWait;
            if (!isOwn && wait != null && wait.source == this) {
                wait.markServed();
            }
            target.add(new Item(this, work));
        }
    }

    private DedicatedThread(ThreadFactory factory) {
        this.thread =
                Objects.requireNonNull(factory.newThread(this::runUntilStopped), "the thread factory gave no thread");
    }

    public static DedicatedThread start(ThreadFactory factory) {
        DedicatedThread dedicated = new DedicatedThread(factory);
        dedicated.thread.start();
        return dedicated;
    }

    public Thread thread() {
        return thread;
    }

    /** Any thread: queues work that comes from no link. */
    @Override
    public void execute(Runnable work) {
        add(new Item(null, work::run));
    }

    /** Any thread: ends the thread after what is queued. */
    public void stop() {
        execute(() -> stopped = true);
    }

    /** Any thread. Null until the thread is running. */
    @Nullable
    ThreadContext context() {
        return context;
    }

    /** Any thread. */
    boolean hasQueued() {
        return first != null || !queue.isEmpty();
    }

    /** Any thread: forgets queued work. */
    void purge(Predicate<Work> isObsolete) {
        queue.removeIf(item -> isObsolete.test(item.work));
    }

    private void add(Item item) {
        queue.add(item);
        ThreadContext started = context;
        if (started != null) {
            started.io.wake();
        }
    }

    private void runUntilStopped() {
        ThreadContext own = ThreadContext.current();
        context = own;
        Runnable step = () -> step(own);
        while (!stopped) {
            Threads.attempt("A call", step);
            // One call's interrupt is not the next one's, and would end every sleep at once.
            Thread.interrupted();
        }
    }

    private void step(ThreadContext own) {
        own.runPosted();
        Item next = peek();
        if (next == null) {
            own.io.park(() -> isDue(own), Long.MAX_VALUE);
        } else if (next.source != null && next.source == latest && streak == STREAK && own.io.mayRead) {
            // If the wait cannot even begin, the call must still run, the plain way.
            streak = 0;
            new Wait(next.source, own).readAndRun();
            streak = STREAK;
        } else {
            streak = next.source == null ? streak : next.source == latest ? Math.min(streak + 1, STREAK) : 1;
            latest = next.source == null ? latest : next.source;
            Work work = take();
            if (next.source != null) {
                next.source.reader.beforeWorkElsewhere(work);
            }
            work.run();
        }
    }

    private boolean isDue(ThreadContext own) {
        return hasQueued() || own.hasPosted();
    }

    /** Moves the next item out of the queue, where it could be purged. */
    private @Nullable Item peek() {
        if (first == null) {
            first = queue.poll();
        }
        return first;
    }

    private Work take() {
        Item item = Objects.requireNonNull(first);
        first = null;
        return item.work;
    }

    /** The thread's time with one link: it runs that link's calls, and reads the link between them. */
    private final class Wait extends Waiter {
        private final Source source;
        private final ThreadContext own;

        Wait(Source source, ThreadContext own) {
            super(source.reader, own.io);
            this.source = source;
            this.own = own;
        }

        void readAndRun() {
            currentWait = this;
            try {
                while (isNextFromSource()) {
                    runInPlace(take());
                    while (!isDue() && linger()) {
                        Thread.interrupted();
                    }
                }
            } finally {
                currentWait = null;
                leave();
            }
        }

        @Override
        protected boolean isDue() {
            return DedicatedThread.this.isDue(own);
        }

        @Override
        protected long laterWaiters() {
            return ASSUMED_WAITERS;
        }

        private boolean isNextFromSource() {
            Item next = own.hasPosted() ? null : peek();
            return next != null && next.source == source;
        }
    }
}
