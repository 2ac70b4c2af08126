package dev.yonder.dispatch;

import dev.yonder.api.Dispatcher;
import dev.yonder.api.NotRunException;
import dev.yonder.concurrent.Threads;
import dev.yonder.link.Clock;
import dev.yonder.link.calls.BlockingCall;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.Work;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** An endpoint's dispatcher at work. It outlives every connection. */
public final class Scheduler {
    /** Threads that one connection's parallel calls may take; further calls queue. */
    private static final int PARALLEL_CALLS = 1024;

    private final Dispatcher.Kind kind;
    private final Guard<Job> shared = new Guard<>(1, Job::runTimed);
    private final @Nullable ExecutorService eventLoop;
    private final @Nullable Executor executor;

    public Scheduler(Dispatcher dispatcher, Clock clock, Duration maxStuck) {
        this.kind = dispatcher.kind();
        this.eventLoop = kind == Dispatcher.Kind.ASYNC
                ? Executors.newSingleThreadExecutor(body -> Threads.create("loop", body))
                : null;
        this.executor = dispatcher.executor().orElse(eventLoop);
        clock.everyStep(new StuckCalls(clock, maxStuck));
    }

    /** Whether it runs each connection's calls one at a time, in order. */
    public boolean isSerial() {
        return kind == Dispatcher.Kind.INLINE || kind == Dispatcher.Kind.SHARED;
    }

    public Route newRoute() {
        return new Route();
    }

    public void close() {
        if (eventLoop != null) {
            eventLoop.shutdown();
        }
    }

    /** Dispatches one connection's calls. */
    public final class Route {
        private final Guard<Job> serial = kind == Dispatcher.Kind.SHARED ? shared : new Guard<>(1, Job::runTimed);
        private final Guard<Job> parallel = new Guard<>(PARALLEL_CALLS, Job::runTimed);

        /** Keeps submissions in order, and off the reader, since an executor may block or run them in place. */
        private final @Nullable Guard<Job> submissions =
                executor == null ? null : new Guard<>(1, job -> submit(executor, job));

        private Route() {}

        /** The reader: returns the work that runs {@code job}, or null if that is seen to. */
        public @Nullable Work dispatch(Job job) {
            IncomingCall call = job.call();
            boolean onExecutor =
                    kind == Dispatcher.Kind.EXECUTOR || (kind == Dispatcher.Kind.ASYNC && job.returnsFuture());
            Guard<Job> guard = kind == Dispatcher.Kind.THREADED || job.isThreadSafe() ? parallel : serial;
            call.assign(job, onExecutor && executor != null ? executor : guard);
            BlockingCall waiter = call.waiter();
            if (waiter != null) {
                if (onExecutor
                        ? isOurs(waiter, call)
                        : guard == parallel || waiter.sender() == call.sender() || waiter.holds(guard)) {
                    waiter.post(call, () -> call.run(job));
                    return null;
                }
                if (onExecutor) {
                    call.forgetWaiter();
                }
            }
            return onExecutor && submissions != null ? submissions.admit(job) : guard.admit(job);
        }

        /** Where endpoints share a JVM, another's waiting thread does not stand in for this one's executor. */
        private boolean isOurs(BlockingCall waiter, IncomingCall call) {
            return !call.sender().settings().isSameProcess() || waiter.worksFor(call.sender());
        }
    }

    private static void submit(Executor executor, Job job) {
        try {
            executor.execute(() -> job.call().run(job));
        } catch (RuntimeException | Error e) {
            job.call().reject(new NotRunException(job + " never ran: the peer's executor refused it (" + e + ")", e));
        }
    }
}
