package dev.yonder.dispatch;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.NotRunException;
import dev.yonder.concurrent.Threads;
import dev.yonder.concurrent.Workers;
import dev.yonder.link.LinkGroup;
import dev.yonder.link.calls.BlockingCall;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.calls.Quota;
import dev.yonder.link.io.LinkReader;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Messages;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An endpoint's dispatcher at work. It outlives every connection. */
public final class Scheduler {
    /** The calls of one connection that may run at once; further ones queue. */
    private static final int PARALLEL_CALLS = 1024;

    private static final Consumer<Job> RUN = Job::runTimed;

    private final Dispatcher.Kind kind;
    private final boolean hasPartners;
    private final Quota partnerThreads;
    private final @Nullable ThreadFactory factory;
    private final Guard<Job> shared = new Guard<>(1, RUN);

    /** Runs every call, or for {@code async} those that return a future. */
    private final @Nullable Executor executor;

    /** Takes the place of the process's workers, if the user has a factory. */
    private final @Nullable ExecutorService pool;

    private final @Nullable ExecutorService eventLoop;

    /** An endpoint's settings for its peers' calls. The builder's methods describe them. */
    public record Options(
            Dispatcher dispatcher, @Nullable ThreadFactory threadFactory, int maxPartnerThreads, Duration maxStuck) {
        public boolean hasPartners() {
            return !dispatcher.isPooled() && dispatcher.kind() != Dispatcher.Kind.EXECUTOR;
        }
    }

    public Scheduler(Options options, LinkGroup links) {
        Dispatcher dispatcher = options.dispatcher;
        this.kind = dispatcher.kind();
        this.hasPartners = options.hasPartners();
        this.partnerThreads = links.newQuota((long) options.maxPartnerThreads * Partners.PLATFORM_WEIGHT);
        this.factory = options.threadFactory == null ? null : Threads.inheritingNothing(options.threadFactory);
        this.pool = factory == null ? null : Executors.newCachedThreadPool(factory);
        this.eventLoop = kind == Dispatcher.Kind.ASYNC ? Executors.newSingleThreadExecutor(factoryOr("loop")) : null;
        this.executor = dispatcher.executor().orElse(eventLoop);
        links.clock().everyStep(new StuckCalls(links.clock(), options.maxStuck));
    }

    /** What the peer can count on, as fields of {@code hello}. */
    public Map<String, Object> promises() {
        boolean isGuarded = kind == Dispatcher.Kind.INLINE || kind == Dispatcher.Kind.SHARED;
        return Map.of(Messages.PARTNERS, hasPartners, Messages.SERIAL, isGuarded || (hasPartners && executor == null));
    }

    /** {@code loader} is the context class loader that partners start with. */
    public Route newRoute(LinkReader reader, @Nullable ClassLoader loader) {
        return new Route(new Partners(reader, partnerThreads, this::factoryFor, loader));
    }

    public void close() {
        Stream.of(eventLoop, pool).filter(Objects::nonNull).forEach(ExecutorService::shutdown);
    }

    private ThreadFactory factoryFor(long caller) {
        ThreadFactory virtual = factory == null && caller < 0 ? Threads.virtualFactory() : null;
        return virtual != null ? virtual : factoryOr("partner");
    }

    private ThreadFactory factoryOr(String role) {
        return factory != null ? factory : body -> Threads.create(role, body);
    }

    /** Dispatches one connection's calls. */
    public final class Route {
        private final Partners partners;
        private final Guard<Job> serial = kind == Dispatcher.Kind.SHARED ? shared : new Guard<>(1, RUN);
        private final Guard<Job> parallel = new Guard<>(hasPartners ? Integer.MAX_VALUE : PARALLEL_CALLS, RUN);

        /** For the calls that name no thread, which no limit on partners holds back. */
        private final Guard<Job> pooled = hasPartners ? new Guard<>(PARALLEL_CALLS, RUN) : parallel;

        /** Keeps submissions in order, and off the reader, since an executor may block or run them in place. */
        private final @Nullable Guard<Job> submissions =
                executor == null ? null : new Guard<>(1, job -> submit(executor, job));

        private Route(Partners partners) {
            this.partners = partners;
        }

        /**
         * The reader: returns the work that runs {@code job}, or null if that is seen to.
         *
         * @throws dev.yonder.api.OverloadedException if it needs one more partner than there can be
         */
        public @Nullable Work dispatch(Job job) {
            IncomingCall call = job.call();
            job.route = this;
            boolean onExecutor = isOnExecutor(job);
            boolean isParallel = isParallel(job);
            BlockingCall waiter = call.waiter();
            long thread = call.thread();
            if (hasPartners && thread != Messages.ANY_THREAD && waiter == null && !onExecutor && job.runsUserCode()) {
                partners.of(thread).submit(job, isParallel ? parallel : serial);
                return null;
            }
            Guard<Job> guard = isParallel ? pooled : serial;
            call.assign(job, onExecutor && executor != null ? executor : guard);
            if (waiter != null) {
                if (onExecutor
                        ? isOurs(waiter, call)
                        : isParallel || waiter.sender() == call.sender() || waiter.holds(guard)) {
                    waiter.post(call, () -> call.run(job));
                    return null;
                } else if (onExecutor) {
                    call.forgetWaiter();
                } else {
                    job.ownThread = turn -> waiter.post(call, turn);
                }
            } else if (pool != null && !onExecutor && job.runsUserCode()) {
                job.ownThread = turn -> runOn(pool, turn, job);
            }
            return onExecutor && submissions != null ? submissions.admit(job) : guard.admit(job);
        }

        /** A later step of a call has no partner, since its caller's thread has gone on to other work. */
        void resume(Job job, Runnable work) {
            if (executor != null && isOnExecutor(job)) {
                executor.execute(work);
                return;
            }
            LaterStep step = new LaterStep(job, work);
            if (pool != null) {
                step.ownThread = turn -> runOn(pool, turn, step);
            }
            (isParallel(job) ? pooled : serial).enqueue(step);
        }

        /** The reader: the peer's thread with that number has ended. */
        public void endPartner(long thread) {
            partners.end(thread);
        }

        public void close() {
            partners.close();
        }

        private boolean isOnExecutor(Job job) {
            return kind == Dispatcher.Kind.EXECUTOR || (kind == Dispatcher.Kind.ASYNC && job.returnsFuture());
        }

        private boolean isParallel(Job job) {
            return kind == Dispatcher.Kind.THREADED || job.isThreadSafe();
        }

        /** Where endpoints share a JVM, another's waiting thread does not stand in for this one's executor. */
        private boolean isOurs(BlockingCall waiter, IncomingCall call) {
            return !call.sender().settings().isSameProcess() || waiter.worksFor(call.sender());
        }
    }

    private static void submit(Executor executor, Job job) {
        tryToExecute(executor, () -> job.call().run(job), job);
    }

    private static void runOn(Executor executor, Runnable turn, Job job) {
        if (!tryToExecute(executor, turn, job)) {
            // It does nothing now but leave the guard.
            Workers.run(turn);
        }
    }

    @CanIgnoreReturnValue
    private static boolean tryToExecute(Executor executor, Runnable work, Job job) {
        try {
            executor.execute(work);
            return true;
        } catch (RuntimeException | Error e) {
            job.call().reject(new NotRunException(job + " never ran: the peer's executor refused it (" + e + ")", e));
            return false;
        }
    }
}
