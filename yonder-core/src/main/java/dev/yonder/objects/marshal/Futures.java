package dev.yonder.objects.marshal;

import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Futures inside arguments and results. One that is done crosses as its outcome; any other is awaited. */
public final class Futures {
    private Futures() {}

    /** A future that follows a peer's. */
    public interface Follower {
        /** Null unless the peer's future was sent as a value. */
        @Nullable
        Import original();
    }

    /** What a peer holds of an unfinished future. It has no members: only the operations for futures reach it. */
    public static final class Promise implements Export.StandIn {
        public final CompletableFuture<?> future;
        public final JavaType result;

        /** Whether the declared type lets the holder complete it. */
        public final boolean completable;

        public Promise(CompletionStage<?> original, JavaType declared) {
            this.future = original.toCompletableFuture();
            this.result = declared.outcome();
            this.completable = declared.raw() != CompletionStage.class && declared.raw() != Future.class;
        }

        @Override
        public boolean isThreadSafe() {
            return true;
        }
    }

    /** What a finished future failed with, exactly as it holds it; null if it succeeded. */
    public static @Nullable Throwable failureOf(CompletableFuture<?> done) {
        return done.isCompletedExceptionally()
                ? done.handle((value, failure) -> failure).join()
                : null;
    }

    static Tagged box(Boxer boxer, CompletionStage<?> stage, JavaType declared) {
        Import original = stage instanceof Follower follower ? follower.original() : null;
        if (original != null && original.table == boxer.marshaller.imports) {
            return boxer.home(original);
        }
        Promise promise = new Promise(stage, declared);
        if (!promise.future.isDone()) {
            return new Tagged(Tags.FUTURE, boxer.export(stage, promise, JavaType.OBJECT));
        }
        Throwable failure = failureOf(promise.future);
        return failure == null
                ? new Tagged(Tags.DONE, boxer.box(promise.future.join(), promise.result))
                : new Tagged(Tags.FAILED, boxer.box(failure, Exceptions.TYPE));
    }

    static Object unbox(Unboxer unboxer, Tagged node, JavaType declared) {
        References references = unboxer.marshaller.references;
        return switch (node.tag()) {
            case Tags.DONE -> references.finished(unboxer.unbox(node.value(), declared.outcome()), null);
            case Tags.FAILED -> references.finished(null, Exceptions.unboxAny(unboxer, node.value()));
            default -> references.follow(Expect.as(Import.class, node.value()), declared.outcome(), unboxer.dynamic);
        };
    }
}
