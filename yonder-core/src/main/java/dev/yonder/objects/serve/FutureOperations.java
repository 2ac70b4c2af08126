package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Futures;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Serves the operations by which a peer completes a future that it holds. */
final class FutureOperations {
    private static final long RECHECK = TimeUnit.MILLISECONDS.toNanos(1);

    private FutureOperations() {}

    static Futures.Promise promiseOf(Export export) {
        if (export.target instanceof Futures.Promise promise) {
            return promise;
        }
        throw new RefusedException("the object is not a future");
    }

    /** Takes {@code [outcome]} for a future, or {@code [outcome, id]} for the one that an asynchronous call returned. */
    @SuppressWarnings("unchecked") // The outcome is unboxed as the future's declared result.
    static void complete(ServedCall served, Export export, String operation) {
        List<?> arguments = Expect.list(served.arguments(), 1);
        Unboxer unboxer = Unboxer.ofValues(served.context.marshaller(), /* byName= */ false);
        Futures.Promise promise = arguments.size() == 1
                ? promiseOf(export)
                : returnedBy(served, Expect.integer(unboxer.unbox(arguments.get(1), JavaType.of(long.class))));
        if (promise == null || !promise.completable) {
            served.reply(boxer -> promise == null ? false : null);
            return;
        }
        CompletableFuture<@Nullable Object> future = (CompletableFuture<@Nullable Object>) promise.future;
        Object node = arguments.get(0);
        boolean won = switch (operation) {
            case Operations.COMPLETE -> future.complete(unboxer.unbox(node, promise.result));
            case Operations.FAIL -> future.completeExceptionally(Exceptions.unboxAny(unboxer, node));
            case Operations.OBTRUDE -> {
                future.obtrudeValue(unboxer.unbox(node, promise.result));
                yield true;
            }
            default -> {
                future.obtrudeException(Exceptions.unboxAny(unboxer, node));
                yield true;
            }
        };
        served.reply(boxer -> won);
    }

    /** Null if that call has been answered. */
    private static Futures.@Nullable Promise returnedBy(ServedCall served, long id) {
        IncomingCall call = id < served.call().id() ? served.context.incoming().find(id) : null;
        // Where calls run in parallel, this one can overtake the method that is to return the future.
        while (call != null
                && (call.isQueued() || call.isRunning())
                && !served.call().wasAbandoned()) {
            LockSupport.parkNanos(RECHECK);
        }
        return call != null && call.body() instanceof ServedCall other ? other.awaited : null;
    }
}
