package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.value.Tagged;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Futures inside arguments and results. One that is done crosses as its outcome; any other is awaited. */
final class Futures {
    private static final JavaType THROWABLE = JavaType.of(Throwable.class);
    private static final long RECHECK = TimeUnit.MILLISECONDS.toNanos(1);

    private Futures() {}

    /**
     * What a peer holds of an unfinished future. It has no members: only the operations for futures reach it.
     */
    static final class Promise {
        final CompletableFuture<?> future;
        final JavaType result;

        /** Whether the declared type lets the holder complete it. */
        final boolean completable;

        Promise(CompletionStage<?> original, JavaType declared) {
            this.future = original.toCompletableFuture();
            this.result = declared.outcome();
            this.completable = declared.raw() != CompletionStage.class && declared.raw() != Future.class;
        }
    }

    static Tagged box(Boxer boxer, CompletionStage<?> stage, JavaType declared) {
        if (stage instanceof RemoteFuture remote
                && remote.original != null
                && remote.original.session == boxer.session) {
            return boxer.home(remote.original);
        }
        Promise promise = new Promise(stage, declared);
        if (!promise.future.isDone()) {
            return new Tagged(Tags.FUTURE, boxer.export(stage, promise, JavaType.OBJECT));
        }
        Throwable failure = failureOf(promise.future);
        return failure == null
                ? new Tagged(Tags.DONE, boxer.box(promise.future.join(), promise.result))
                : new Tagged(Tags.FAILED, boxer.box(failure, THROWABLE));
    }

    static Object unbox(Unboxer unboxer, Tagged node, JavaType declared) {
        JavaType result = declared.outcome();
        return switch (node.tag()) {
            case Tags.DONE, Tags.FAILED -> finished(unboxer, node, result);
            default -> RemoteFuture.following(Expect.as(Import.class, node.value()), result, unboxer.dynamic);
        };
    }

    /** Serves {@code [outcome]} on a future, or {@code [outcome, id]} for the one that an asynchronous call returned. */
    @SuppressWarnings("unchecked") // The outcome is unboxed as the future's declared result.
    static void complete(ServedCall served, Export export, String operation) {
        List<?> arguments = Expect.list(served.arguments(), 1);
        Promise promise = arguments.size() == 1
                ? promiseOf(export)
                : returnedBy(
                        served, new Unboxer(served.session, null).unbox(arguments.get(1), JavaType.of(long.class)));
        if (promise == null || !promise.completable) {
            served.reply(boxer -> promise == null ? false : null);
            return;
        }
        boolean fails = operation.equals(Requests.FAIL) || operation.equals(Requests.OBTRUDE_FAILURE);
        Unboxer unboxer = new Unboxer(served.session, served.slots);
        Object outcome = unboxer.unbox(arguments.get(0), fails ? THROWABLE : promise.result);
        CompletableFuture<@Nullable Object> future = (CompletableFuture<@Nullable Object>) promise.future;
        boolean won = switch (operation) {
            case Requests.COMPLETE -> future.complete(outcome);
            case Requests.FAIL -> future.completeExceptionally(Expect.as(Throwable.class, outcome));
            case Requests.OBTRUDE -> {
                future.obtrudeValue(outcome);
                yield true;
            }
            default -> {
                future.obtrudeException(Expect.as(Throwable.class, outcome));
                yield true;
            }
        };
        served.reply(boxer -> won);
    }

    static Promise promiseOf(Export export) {
        if (export.agent instanceof Promise promise) {
            return promise;
        }
        throw new RefusedException("the object is not a future");
    }

    /** Null if that call has been answered. */
    private static @Nullable Promise returnedBy(ServedCall served, @Nullable Object id) {
        IncomingCall own = served.call();
        IncomingCall call =
                Expect.integer(id) < own.id() ? served.session.link.incoming().find(Expect.integer(id)) : null;
        // Where calls run in parallel, this one can overtake the method that is to return the future.
        while (call != null && (call.isQueued() || call.isRunning()) && !own.wasAbandoned()) {
            LockSupport.parkNanos(RECHECK);
        }
        return call != null && call.body() instanceof ServedCall other ? other.awaited : null;
    }

    private static RemoteFuture finished(Unboxer unboxer, Tagged node, JavaType result) {
        RemoteFuture future = new RemoteFuture(null, result);
        if (node.tag().equals(Tags.DONE)) {
            future.arrive(unboxer.unbox(node.value(), result));
        } else {
            future.arriveExceptionally(Expect.as(Throwable.class, unboxer.unbox(node.value(), THROWABLE)));
        }
        return future;
    }

    /** What a finished future failed with, exactly as it holds it; null if it succeeded. */
    static @Nullable Throwable failureOf(CompletableFuture<?> done) {
        return done.isCompletedExceptionally()
                ? done.handle((value, failure) -> failure).join()
                : null;
    }
}
