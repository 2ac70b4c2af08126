package dev.yonder.objects.call;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.Call;
import dev.yonder.objects.refs.Import;
import dev.yonder.observe.Metadata;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A peer's object as something to call.
 *
 * @param timeout the limit on each call, if there is one
 */
public record Callee(
        CallPipeline pipeline, Import target, @Nullable Duration timeout) {
    /** Calls it, and waits. The remote method's exception is thrown as it is, even if it is checked. */
    @CanIgnoreReturnValue
    public @Nullable Object call(RemoteMethod method, @Nullable Object... arguments) {
        return pipeline.call(newCall(method, arguments), Call.Kind.BLOCKING, method::read);
    }

    /** Calls it without waiting. */
    public CompletableFuture<?> start(RemoteMethod method, @Nullable Object... arguments) {
        return RemoteFuture.ofCall(this, newCall(method, arguments));
    }

    public RemoteCall newCall(RemoteMethod method, @Nullable Object... arguments) {
        return new RemoteCall(target, method, arguments, timeout, Metadata.outgoing());
    }

    /** Another object of the same peer, with the same limit. */
    public Callee withTarget(Import other) {
        return new Callee(pipeline, other, timeout);
    }
}
