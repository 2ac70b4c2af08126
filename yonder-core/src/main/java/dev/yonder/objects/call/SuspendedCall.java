package dev.yonder.objects.call;

import dev.yonder.objects.call.CoroutineTable.Origin;
import dev.yonder.objects.kotlin.Coroutines;
import dev.yonder.objects.kotlin.Jobs;
import dev.yonder.objects.types.Operation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A call of a Kotlin suspend function, which is an asynchronous call whose outcome resumes the caller. A caller that is
 * cancelled passes that on and keeps waiting, so the function's {@code finally} blocks run first, as they do locally.
 */
public final class SuspendedCall {
    private final RemoteFuture outcome;
    private final CoroutineTable table;

    private volatile @Nullable CancellationException cancellation;

    private SuspendedCall(RemoteFuture outcome, CoroutineTable table) {
        this.outcome = outcome;
        this.table = table;
    }

    /** Takes the JVM's arguments, of which the last is the continuation, and returns the mark of suspension. */
    public static Object start(Callee callee, Operation function, RemoteMethod method, @Nullable Object[] arguments) {
        Coroutines coroutines = Coroutines.of(function);
        Object continuation = Objects.requireNonNull(arguments[arguments.length - 1], "the continuation is null");
        Object context = coroutines.contextOf(continuation);
        CoroutineTable table = callee.pipeline().coroutines;
        RemoteCall call = callee.newCall(method, Arrays.copyOf(arguments, arguments.length - 1));
        Origin origin = table.addCaller(coroutines, context);
        Map<String, String> metadata = new HashMap<>(call.metadata);
        metadata.put(Origin.KEY, origin.text());
        call.metadata = metadata;

        SuspendedCall started;
        try {
            started = new SuspendedCall(RemoteFuture.ofCall(callee, call), table);
        } catch (RuntimeException | Error e) {
            table.removeCaller(origin);
            throw e;
        }
        Runnable stopListening = started.listenForCancellation(coroutines.jobs, context);
        var unused = started.outcome.whenComplete((value, failure) -> {
            table.removeCaller(origin);
            stopListening.run();
            coroutines.resume(continuation, value, started.asLocal(failure));
        });
        return coroutines.suspended;
    }

    private Runnable listenForCancellation(@Nullable Jobs jobs, Object context) {
        Object job = jobs == null ? null : jobs.jobOf(context);
        if (jobs == null || job == null) {
            return () -> {};
        }
        return jobs.onCancel(job, reason -> {
            cancellation = reason;
            outcome.askToCancel(new CancellationException(reason.getMessage()), table.cancellations::add);
        });
    }

    /** {@code withTimeout} and its like know their own cancellation by its identity. */
    private @Nullable Throwable asLocal(@Nullable Throwable failure) {
        return failure instanceof CancellationException && cancellation != null ? cancellation : failure;
    }
}
