package dev.yonder.dispatch;

import dev.yonder.concurrent.Heap;
import dev.yonder.concurrent.Yielding;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.calls.ThreadContext;
import dev.yonder.link.io.IoThread;
import dev.yonder.link.io.Work;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The one thread that runs all the calls of one of the peer's threads, in order, and no others. */
final class Partner {
    /** A small call on another core is over in this time. */
    private static final long SPINNING_NANOS = TimeUnit.MICROSECONDS.toNanos(2);

    /** How long it tries for a guard before it queues, after which each turn costs a wake-up. */
    private static final long TRYING_NANOS = TimeUnit.MICROSECONDS.toNanos(200);

    /** Nothing tells it that a queued call was rejected, or that the guard's holder has come to wait for its lock. */
    private static final long FIRST_RECHECK = TimeUnit.MICROSECONDS.toNanos(100);

    private static final long LAST_RECHECK = TimeUnit.MILLISECONDS.toNanos(50);

    private final DedicatedThread thread;
    private final DedicatedThread.Source source;

    Partner(DedicatedThread thread, DedicatedThread.Source source) {
        this.thread = thread;
        this.source = source;
    }

    /** The link's reader: queues a call, which then takes its turn at {@code guard}. */
    void submit(Job job, Guard<Job> guard) {
        job.partner = this;
        // Until it reaches the guard, all that it waits for is this thread.
        job.call().assign(job, this);
        ThreadContext context = thread.context();
        if (context != null && context.isCallingBack() && !thread.hasQueued()) {
            // It was made inside the callback, so locally it would be over before that returns.
            context.post(job.call(), () -> {
                if (IncomingCall.current() != null) {
                    job.call().assign(job, guard);
                    job.call().run(job);
                } else {
                    new Queued(job, guard).run();
                }
            });
        } else {
            source.submit(thread, new Queued(job, guard));
        }
    }

    /** Any thread: forgets queued calls that were cancelled. */
    void purge() {
        thread.purge(work -> work instanceof Queued queued && !queued.job.call().isQueued());
    }

    /** Any thread: ends the thread after what is queued. */
    void stop() {
        thread.stop();
    }

    private static final class Queued implements Work {
        private final Job job;
        private final Guard<Job> guard;

        /** Whether the guard has told it to try again. */
        private volatile boolean isInvited;

        private long pause;
        private @Nullable Thread lastBlocked;

        Queued(Job job, Guard<Job> guard) {
            this.job = job;
            this.guard = guard;
        }

        @Override
        public boolean isBrief() {
            return job.isBrief();
        }

        @Override
        public boolean isParallel() {
            return guard.isParallel();
        }

        @Override
        public void run() {
            job.call().assign(job, guard);
            if (guard.tryRun(job)) {
                return;
            }
            long start = System.nanoTime();
            while (System.nanoTime() - start < SPINNING_NANOS) {
                if (guard.tryRun(job)) {
                    return;
                }
            }
            for (long now = start; now - start < TRYING_NANOS && Yielding.pays(now); now = Yielding.yieldAt(now)) {
                if (guard.tryRun(job)) {
                    return;
                } else if (mustLeaveQueue()) {
                    break;
                }
            }
            awaitTurn();
        }

        /** Nothing may throw once it is queued: the guard would keep its turn for it, and no later call would run. */
        private void awaitTurn() {
            Heap.awaitRoom();
            IoThread own = IoThread.current();
            BooleanSupplier invitation = () -> isInvited;
            job.ownThread = unused -> {
                isInvited = true;
                own.wake();
            };
            job.call().sender().expectWait();
            guard.enqueue(job);
            for (pause = FIRST_RECHECK; !tryAgain(); pause = Math.min(2 * pause, LAST_RECHECK)) {
                if (mustLeaveQueue()) {
                    guard.withdraw(job);
                    guard.runOutOfTurn(job);
                    return;
                }
                own.park(invitation, pause);
                Thread.interrupted();
                // The call inside may be one that fills the heap.
                Heap.awaitRoom();
            }
        }

        private boolean mustLeaveQueue() {
            try {
                // Where calls keep waiting for locks, each long pause would lengthen the others' waits, and so their
                // pauses.
                Thread blocked = guard.blockedHolder();
                if (blocked != null && blocked != lastBlocked) {
                    lastBlocked = blocked;
                    pause = FIRST_RECHECK;
                }
                return !job.call().isQueued() || guard.waitsForThisThread();
            } catch (OutOfMemoryError askedAgainLater) {
                return false;
            }
        }

        private boolean tryAgain() {
            if (!isInvited) {
                return false;
            }
            isInvited = false;
            return guard.tryRunInvited(job);
        }
    }
}
