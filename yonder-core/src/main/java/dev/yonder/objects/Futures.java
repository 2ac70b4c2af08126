package dev.yonder.objects;

import dev.yonder.link.Expect;
import dev.yonder.objects.types.JavaType;
import dev.yonder.wire.value.Tagged;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Futures inside arguments and results. One that is done crosses as its outcome; any other is awaited. */
final class Futures {
    private static final JavaType THROWABLE = JavaType.of(Throwable.class);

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
            case Tags.DONE -> CompletableFuture.completedFuture(unboxer.unbox(node.value(), result));
            case Tags.FAILED ->
                CompletableFuture.failedFuture(Expect.as(Throwable.class, unboxer.unbox(node.value(), THROWABLE)));
            default -> RemoteFuture.following(Expect.as(Import.class, node.value()), result, unboxer.dynamic);
        };
    }

    /** What a finished future failed with, exactly as it holds it; null if it succeeded. */
    static @Nullable Throwable failureOf(CompletableFuture<?> done) {
        return done.isCompletedExceptionally()
                ? done.handle((value, failure) -> failure).join()
                : null;
    }
}
