package dev.yonder.objects.serve;

import dev.yonder.objects.call.CoroutineTable;
import dev.yonder.objects.call.CoroutineTable.Origin;
import dev.yonder.objects.kotlin.Coroutines;
import dev.yonder.objects.kotlin.Jobs;
import dev.yonder.objects.kotlin.SuspendResults;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Operation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A Kotlin suspend function that runs for the peer, as the future that it would return in Java. Failing this future
 * with a {@link CancellationException} only cancels the coroutine, which still decides how it ends.
 */
final class ServedCoroutine extends CompletableFuture<@Nullable Object> {
    private final Operation function;
    private final Coroutines coroutines;
    private final CoroutineTable table;
    private final Origin origin;

    /** The context of the coroutine in this process inside whose call this one was made. */
    private final @Nullable Object outer;

    /** What the scope is opened in. Without an outer coroutine, it is a dispatcher for this call alone. */
    private final Object base;

    /** Null without kotlinx.coroutines. */
    private final Jobs.@Nullable Scope scope;

    private ServedCoroutine(ServedCall served, Operation function) {
        this.function = function;
        this.coroutines = Coroutines.of(function);
        this.table = served.context.coroutines();
        this.origin = Origin.of(served.call().request().metadata());
        this.outer = table.waitingFor(origin);
        Jobs jobs = coroutines.jobs;
        if (jobs == null) {
            this.base = coroutines.emptyContext;
        } else if (outer == null) {
            this.base = jobs.contextOn(served::runLater);
        } else {
            this.base = origin.state() == Origin.State.DETACHED ? jobs.withoutJob(outer) : outer;
        }
        this.scope = jobs == null ? null : jobs.openScope(base);
    }

    /** Runs the function until it first suspends, unless it belongs on an outer coroutine's dispatcher. */
    @SuppressWarnings("FutureReturnValueIgnored") // It is the call's result, and so is awaited as any other future.
    static Object start(
            ServedCall served, Operation function, Method invocable, Object target, @Nullable Object[] arguments) {
        ServedCoroutine coroutine = new ServedCoroutine(served, function);
        coroutine.enter();
        Runnable body = () -> coroutine.run(invocable, target, arguments);
        if (coroutine.outer == null) {
            body.run();
        } else {
            served.isInCoroutine = true;
            coroutine.coroutines.dispatch(coroutine.context(), body);
        }
        return coroutine;
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        if (failure instanceof CancellationException reason && scope != null) {
            scope.cancel(reason);
            return false;
        }
        return stopIf(super.completeExceptionally(failure));
    }

    @Override
    public boolean complete(@Nullable Object value) {
        return stopIf(super.complete(value));
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return stopIf(super.cancel(mayInterruptIfRunning));
    }

    private boolean stopIf(boolean isUnwanted) {
        if (isUnwanted && scope != null) {
            scope.cancel(new CancellationException("the caller has stopped waiting"));
        }
        return isUnwanted;
    }

    private Object context() {
        return scope == null ? base : scope.context;
    }

    private void enter() {
        if (scope == null) {
            return;
        }
        table.addServed(scope.job, origin, coroutines.dispatcherOf(base));
        if (outer == null) {
            table.addServed(base, origin, base);
        }
        if (origin.state() == Origin.State.CANCELLED) {
            scope.cancel(new CancellationException("the caller was cancelled before the call"));
        }
    }

    private void run(Method invocable, Object target, @Nullable Object[] arguments) {
        @Nullable Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = coroutines.continuation(
                context(), (value, failure) -> end(SuspendResults.resumed(function, value), failure));
        try {
            Object result = Access.invoke(invocable, target, all);
            if (!coroutines.suspended.equals(result)) {
                end(SuspendResults.returned(function, result), null);
            }
        } catch (InvocationTargetException e) {
            end(null, e.getTargetException());
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            end(null, e);
        }
    }

    private void end(@Nullable Object value, @Nullable Throwable failure) {
        if (scope != null) {
            table.removeServed(scope.job);
            if (outer == null) {
                table.removeServed(base);
            }
            scope.close();
        }
        var unused = failure == null ? super.complete(value) : super.completeExceptionally(failure);
    }
}
