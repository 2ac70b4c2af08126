package dev.yonder.dispatch;

import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Threads;
import dev.yonder.link.io.IoThread;
import dev.yonder.link.io.LinkReader;
import dev.yonder.link.io.Waiter;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs the work that is queued for it, in order. While it and one link keep only each other busy, it
 * reads that link itself, which saves a hand-over on each call.
 */
public final class DedicatedThread implements Executor {
    /** After this many calls in a row, the next is expected to go the same way. */
    public static final int STREAK = 4;

    private final Queue<Item> queue = new ConcurrentLinkedQueue<>();
    private final Thread thread;
    private volatile @Nullable IoThread io;

    // The rest belongs to the thread.
    private @Nullable Source latest;
    private int streak;
    private boolean stopped;

    private record Item(@Nullable Source source, Runnable work) {}

    /** One link, as it supplies dedicated threads. */
    public static final class Source {
        private final LinkReader reader;

        /** The thread that got its last {@link #STREAK} calls, if one did. */
        private volatile @Nullable DedicatedThread favourite;

        // These two belong to whoever reads the link.
        private @Nullable DedicatedThread latest;
        private int streak;

        public Source(LinkReader reader) {
            this.reader = reader;
        }

        /** The link's reader: queues a call. */
        public void submit(DedicatedThread target, Runnable work) {
            streak = target == latest ? Math.min(streak + 1, STREAK) : 1;
            latest = target;
            favourite = streak == STREAK ? target : null;
            target.add(new Item(this, work));
        }
    }

    private DedicatedThread(ThreadFactory factory) {
        this.thread = factory.newThread(this::runUntilStopped);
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
        add(new Item(null, work));
    }

    /** Any thread: ends the thread after what is queued. */
    public void stop() {
        execute(() -> stopped = true);
    }

    private void add(Item item) {
        queue.add(item);
        IoThread started = io;
        if (started != null) {
            started.wake();
        }
    }

    private void runUntilStopped() {
        IoThread own = IoThread.current();
        io = own;
        while (!stopped) {
            if (!runNext()) {
                Source source = latest;
                if (source != null && keepsTo(source)) {
                    new Wait(source, own).readUntilDue();
                }
                own.park(() -> !queue.isEmpty(), Long.MAX_VALUE);
            }
            // One call's interrupt is not the next one's, and would end every sleep at once.
            Thread.interrupted();
        }
    }

    private boolean runNext() {
        Item item = queue.poll();
        if (item == null) {
            return false;
        }
        if (item.source != null) {
            streak = item.source == latest ? Math.min(streak + 1, STREAK) : 1;
            latest = item.source;
        }
        Threads.attempt("A call", item.work);
        return true;
    }

    /** Whether the link's requests are, for now, this thread's only work, and all of them are. */
    private boolean keepsTo(Source source) {
        Item next = queue.peek();
        return streak == STREAK
                && source.favourite == this
                && (next == null || next.source == null || next.source == source);
    }

    private final class Wait extends Waiter {
        private final Source source;

        Wait(Source source, IoThread thread) {
            super(source.reader, thread);
            this.source = source;
        }

        void readUntilDue() {
            source.reader.requestToken();
            Deadline quiet = Deadline.afterNanos(LinkReader.LINGER);
            while (!isDue() && !source.reader.isClosed() && !quiet.hasPassed()) {
                waitOnce(quiet);
                Thread.interrupted();
            }
            stopReading(/* returning= */ isDue() && keepsTo(source));
        }

        @Override
        protected boolean isDue() {
            return !queue.isEmpty();
        }

        @Override
        protected long laterWaiters() {
            return 0;
        }
    }
}
