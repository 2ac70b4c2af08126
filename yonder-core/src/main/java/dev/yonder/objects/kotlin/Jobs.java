package dev.yonder.objects.kotlin;

import static dev.yonder.objects.kotlin.Library.call;
import static dev.yonder.objects.kotlin.Library.get;

import dev.yonder.concurrent.Threads;
import java.lang.invoke.MethodHandle;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The cancellation and the dispatchers of kotlinx.coroutines. */
public final class Jobs {
    static final String JOB = "kotlinx.coroutines.Job";

    private final Coroutines coroutines;
    private final Class<?> handler;
    private final Class<?> block;
    private final Object key;
    private final MethodHandle newJob;
    private final MethodHandle invokeOnCompletion;
    private final MethodHandle complete;
    private final MethodHandle cancel;
    private final MethodHandle isCancelled;
    private final MethodHandle getParent;
    private final MethodHandle minusKey;
    private final MethodHandle asDispatcher;
    private final MethodHandle coroutineScope;

    Jobs(Library library, Coroutines coroutines) {
        Class<?> context = library.type("kotlin.coroutines.CoroutineContext");
        this.coroutines = coroutines;
        this.handler = library.type("kotlin.jvm.functions.Function1");
        this.block = library.type("kotlin.jvm.functions.Function2");
        this.key = library.constant(JOB, "Key");
        this.newJob = library.method("kotlinx.coroutines.JobKt", "Job", library.type(JOB));
        this.invokeOnCompletion = library.method(JOB, "invokeOnCompletion", handler);
        this.complete = library.method("kotlinx.coroutines.CompletableJob", "complete");
        this.cancel = library.method(JOB, "cancel", CancellationException.class);
        this.isCancelled = library.method(JOB, "isCancelled");
        this.getParent = library.method(JOB, "getParent");
        this.minusKey = library.method(context.getName(), "minusKey", library.type(context.getName() + "$Key"));
        this.asDispatcher = library.method("kotlinx.coroutines.ExecutorsKt", "from", Executor.class);
        this.coroutineScope = library.method(
                "kotlinx.coroutines.CoroutineScopeKt",
                "coroutineScope",
                block,
                library.type("kotlin.coroutines.Continuation"));
    }

    public @Nullable Object jobOf(Object context) {
        return coroutines.element(context, key);
    }

    public @Nullable Object parentOf(Object job) {
        return call(getParent, job);
    }

    public boolean isCancelled(Object job) {
        return (Boolean) get(isCancelled, job);
    }

    public Object withoutJob(Object context) {
        return get(minusKey, context, key);
    }

    /** A context whose coroutines are resumed by {@code executor}. */
    public Object contextOn(Executor executor) {
        return get(asDispatcher, executor);
    }

    /** Tells {@code listener} if {@code job} is or gets cancelled, until the returned action is run. */
    public Runnable onCancel(Object job, Consumer<CancellationException> listener) {
        // The job itself completes only after the call that waits in it. A child without work does so at once.
        Object child = get(newJob, job);
        call(invokeOnCompletion, child, Library.implement(handler, (method, arguments) -> {
            if (arguments[0] instanceof CancellationException reason) {
                listener.accept(reason);
            }
            return coroutines.unit;
        }));
        return () -> call(complete, child);
    }

    /**
     * Enters a {@code coroutineScope}. It can be cancelled alone, yet counts as the coroutine around it, as the
     * emitter of a flow must.
     */
    public Scope openScope(Object context) {
        @Nullable Object[] end = new Object[1];
        Object body = Library.implement(block, (method, arguments) -> {
            end[0] = arguments[1];
            return coroutines.suspended;
        });
        call(coroutineScope, body, coroutines.continuation(context, (value, failure) -> {
            if (failure != null && !(failure instanceof CancellationException)) {
                Threads.report("A coroutine that a suspend function has left running", failure);
            }
        }));
        return new Scope(Objects.requireNonNull(end[0]));
    }

    /** The inside of a {@code coroutineScope}. */
    public final class Scope {
        public final Object context;
        public final Object job;
        private final Object end;

        private Scope(Object end) {
            this.end = end;
            this.context = coroutines.contextOf(end);
            this.job = Objects.requireNonNull(jobOf(context));
        }

        public void cancel(CancellationException reason) {
            call(cancel, job, reason);
        }

        public void close() {
            coroutines.resume(end, coroutines.unit, null);
        }
    }
}
