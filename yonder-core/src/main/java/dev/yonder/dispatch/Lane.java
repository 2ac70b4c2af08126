package dev.yonder.dispatch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.link.BlockingCall;
import dev.yonder.link.Heap;
import dev.yonder.link.Link;
import dev.yonder.link.Task;
import dev.yonder.link.Timer;
import dev.yonder.link.Workers;
import dev.yonder.transport.Threads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a bounded number of jobs run at once, in arrival order. With a width of one it is the guard of a service. A job
 * that has to wait holds no thread: whoever ends the one before it runs it.
 */
final class Lane {
    /** A reader that serves others' jobs for longer than this keeps its own connection waiting. */
    private static final long HELPING_NANOS = 100_000;

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final int width;
    private final Consumer<Job> action;

    @GuardedBy("this")
    private final Queue<Job> queue = new ArrayDeque<>(1);

    @GuardedBy("this")
    private int running;

    @GuardedBy("this")
    private boolean retrying;

    /** A lane whose jobs run in it. */
    Lane(int width) {
        this(width, job -> job.pace().run(job));
    }

    Lane(int width, Consumer<Job> action) {
        this.width = width;
        this.action = action;
    }

    /** Returns the task that runs {@code job}, or null if that is seen to. */
    @Nullable
    Task admit(Job job) {
        Job next = enter(job);
        return next == null ? null : place(next, /* isReader= */ true);
    }

    /** Forgets queued jobs that were cancelled. */
    synchronized void purge() {
        queue.removeIf(job -> !job.call().isQueued());
    }

    /** A nested job takes its turn on the thread that waits for it. */
    private @Nullable Task place(Job job, boolean isReader) {
        Turn turn = new Turn(job, isReader);
        BlockingCall waiter = job.call().waiter();
        if (waiter == null) {
            return turn;
        }
        waiter.post(job.call(), turn);
        return null;
    }

    private synchronized @Nullable Job enter(Job job) {
        boolean congested = job.call().link().isCongested();
        if (running < width && queue.isEmpty() && !congested) {
            running++;
            return job;
        }
        queue.add(job);
        if (congested) {
            // Looking through the queue for each of a flood of calls would take quadratic time.
            retrySoon();
            return null;
        }
        return next();
    }

    private synchronized @Nullable Job leave() {
        running--;
        return queue.isEmpty() ? null : next();
    }

    /** Takes the first job whose peer is reading its replies. The others' results would only pile up. */
    @GuardedBy("this")
    private @Nullable Job next() {
        if (running == width) {
            return null;
        }
        List<Link> congested = new ArrayList<>();
        for (Iterator<Job> jobs = queue.iterator(); jobs.hasNext(); ) {
            Job job = jobs.next();
            Link link = job.call().link();
            if (congested.contains(link)) {
                continue;
            }
            if (link.isCongested()) {
                congested.add(link);
                retrySoon();
            } else {
                jobs.remove();
                running++;
                return job;
            }
        }
        return null;
    }

    @GuardedBy("this")
    private void retrySoon() {
        if (!retrying) {
            retrying = true;
            Timer.after(RETRY_NANOS, this::retry);
        }
    }

    private synchronized void retry() {
        retrying = false;
        for (Job job = next(); job != null; job = next()) {
            handOff(job);
        }
    }

    private void handOff(Job job) {
        Task turn = place(job, /* isReader= */ false);
        if (turn != null) {
            Workers.run(turn);
        }
    }

    /** One job's stay in the lane, and that of the jobs which queue behind it. */
    private final class Turn implements Task {
        private final Job first;
        private final boolean isReader;

        Turn(Job first, boolean isReader) {
            this.first = first;
            this.isReader = isReader;
        }

        @Override
        public boolean isBrief() {
            return first.pace().isBrief();
        }

        @Override
        public boolean isParallel() {
            return width > 1;
        }

        @Override
        public void run() {
            Job next = runAndLeave(first);
            long start = next == null ? 0 : System.nanoTime();
            while (next != null && mayRunHere(next, start)) {
                // The last job's interrupt is not this one's.
                Thread.interrupted();
                next = runAndLeave(next);
            }
            if (next != null) {
                handOff(next);
            }
        }

        private boolean mayRunHere(Job job, long start) {
            return job.call().waiter() == null
                    && !Link.isThreadWaiting()
                    && (!isReader || (job.pace().isBrief() && System.nanoTime() - start < HELPING_NANOS));
        }

        private @Nullable Job runAndLeave(Job job) {
            try {
                action.accept(job);
            } catch (RuntimeException | Error e) {
                // The guard must open again, and the jobs behind this one must still run.
                Threads.report("Running a call", e);
            }
            Heap.awaitRoom();
            return leave();
        }
    }
}
