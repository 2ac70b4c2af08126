package dev.yonder.dispatch;

import dev.yonder.api.Dispatcher;
import dev.yonder.api.NotRunException;
import dev.yonder.link.BlockingCall;
import dev.yonder.link.IncomingCall;
import dev.yonder.link.LinkGroup;
import dev.yonder.link.Task;
import dev.yonder.transport.Threads;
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
    private final LinkGroup links;
    private final Lane shared = new Lane(1);
    private final @Nullable ExecutorService eventLoop;
    private final @Nullable Executor executor;

    public Scheduler(Dispatcher dispatcher, LinkGroup links, Duration maxStuck) {
        this.kind = dispatcher.kind();
        this.links = links;
        this.eventLoop = kind == Dispatcher.Kind.ASYNC
                ? Executors.newSingleThreadExecutor(body -> Threads.create("loop", body))
                : null;
        this.executor = dispatcher.executor().orElse(eventLoop);
        links.clock().everyStep(new StuckCalls(links.clock(), maxStuck));
    }

    public Route newRoute() {
        return new Route();
    }

    public void close() {
        if (eventLoop != null) {
            eventLoop.shutdown();
        }
    }

    /** The way of one connection's calls. */
    public final class Route {
        private final Lane serial = kind == Dispatcher.Kind.SHARED ? shared : new Lane(1);
        private final Lane parallel = new Lane(PARALLEL_CALLS);

        /** Keeps submissions in order, and off the reader, since an executor may block or run them in place. */
        private final @Nullable Lane submissions = executor == null ? null : new Lane(1, job -> submit(executor, job));

        private Route() {}

        /** The reader: returns the task that runs {@code job}, or null if that is seen to. */
        public @Nullable Task dispatch(Job job) {
            IncomingCall call = job.call();
            boolean onExecutor =
                    kind == Dispatcher.Kind.EXECUTOR || (kind == Dispatcher.Kind.ASYNC && job.returnsFuture());
            Lane lane = kind == Dispatcher.Kind.THREADED || job.isThreadSafe() ? parallel : serial;
            call.describe(job.name(), onExecutor && executor != null ? executor : lane);
            BlockingCall waiter = call.waiter();
            if (waiter != null) {
                if (onExecutor
                        ? isOurs(waiter, call)
                        : lane == parallel || waiter.link() == call.link() || waiter.holds(lane)) {
                    waiter.post(call, () -> call.run(job));
                    return null;
                }
                if (onExecutor) {
                    call.forgetWaiter();
                }
            }
            return onExecutor && submissions != null ? submissions.admit(job) : lane.admit(job);
        }

        /** Where endpoints share a JVM, another's waiting thread does not stand in for this one's executor. */
        private boolean isOurs(BlockingCall waiter, IncomingCall call) {
            return !call.link().terms().isSameProcess() || waiter.worksFor(links);
        }
    }

    private static void submit(Executor executor, Job job) {
        try {
            executor.execute(() -> job.call().run(job));
        } catch (RuntimeException | Error e) {
            job.call()
                    .reject(new NotRunException(
                            job.name() + " never ran: the peer's executor refused it (" + e + ")", e));
        }
    }
}
