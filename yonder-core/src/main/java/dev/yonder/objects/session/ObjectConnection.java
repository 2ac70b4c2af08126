package dev.yonder.objects.session;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.Call;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Statistics;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Workers;
import dev.yonder.link.Link;
import dev.yonder.objects.call.CallPipeline;
import dev.yonder.objects.call.RemoteCall;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.proxy.Proxies;
import dev.yonder.objects.refs.ExportTable;
import dev.yonder.objects.refs.ImportTable;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Metadata;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import java.io.IOException;
import java.lang.reflect.Type;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session as its users see it. */
final class ObjectConnection extends RootedConnection {
    final ExportTable exports;
    final ImportTable imports;
    final Supplier<CallPipeline> pipeline;
    final CompletableFuture<String> closeReason = new CompletableFuture<>();

    /** What became of the peer's process, where that is known. */
    volatile @Nullable Supplier<@Nullable String> fate;

    /** Completes when the peer takes no more calls, which may be a grace period before the connection ends. */
    final CompletableFuture<String> retired = new CompletableFuture<>();

    private final Link link;
    private final Duration closeGrace;

    ObjectConnection(
            Link link, ExportTable exports, ImportTable imports, Supplier<CallPipeline> pipeline, Duration closeGrace) {
        this.link = link;
        this.exports = exports;
        this.imports = imports;
        this.pipeline = pipeline;
        this.closeGrace = closeGrace;
    }

    @Override
    public RemoteObject type(String name) {
        return Expect.as(RemoteObject.class, call(Operations.TYPE, JavaType.of(RemoteObject.class), name));
    }

    @Override
    public String peer() {
        return link.peer();
    }

    @Override
    public List<X509Certificate> peerCertificates() {
        return link.peerCertificates();
    }

    @Override
    public Optional<String> peerUser() {
        return link.peerUser();
    }

    @Override
    public Duration ping() {
        long start = System.nanoTime();
        call(Operations.PING, JavaType.ANY);
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public Statistics statistics() {
        return new Statistics(
                exports.size(),
                imports.size(),
                link.outgoing().size(),
                link.incoming().all().size(),
                exports.byType(),
                link.outgoingTotals(),
                link.incomingTotals());
    }

    @Override
    public boolean isOpen() {
        return !link.isClosed();
    }

    @Override
    public void onClose(Consumer<String> listener) {
        var unused = closeReason.thenAccept(reason -> Workers.run(() -> listener.accept(reason)));
    }

    @Override
    public void close() {
        try {
            Deadline.after(closeGrace).limit(() -> pipeline.get().order.before(RemoteMethod.Effect.READS, null, null));
        } finally {
            link.close();
        }
    }

    @Override
    public String toString() {
        return "Connection to " + peer();
    }

    /** Puts the fate of the peer's process into a failure that the end of the connection caused. */
    YonderException explain(YonderException e) {
        Supplier<@Nullable String> known = fate;
        String reason = known != null && e.getCause() instanceof IOException && !isOpen() ? known.get() : null;
        if (reason == null) {
            return e;
        }
        return e.mayHaveRun()
                ? new MayHaveRunException(reason + "; the call may have run", e.getCause())
                : new NotRunException(reason + "; the call never ran", e.getCause());
    }

    /** Makes its proxies stale, since another connection has taken its place. */
    void markReplaced() {
        fate = this::staleness;
        imports.markStale(staleness());
    }

    private String staleness() {
        return "the connection to " + peer() + " was replaced (" + retired.join()
                + "), so the proxies that came from it are stale; get them again from the root";
    }

    void closed(String reason) {
        retired.complete(reason);
        closeReason.complete(reason);
    }

    @Override
    Object root(Type type) {
        JavaType declared = type instanceof Class<?> raw ? JavaType.erased(raw) : JavaType.of(type);
        Object root = call(Operations.ROOT, JavaType.of(RemoteObject.class));
        try {
            return Proxies.asRoot(Expect.as(RemoteObject.class, root), declared);
        } catch (RefusedException e) {
            throw CallFailures.refusal("the root cannot be used", e, false);
        }
    }

    @CanIgnoreReturnValue
    private @Nullable Object call(String operation, JavaType result, Object... arguments) {
        JavaType[] parameters = new JavaType[arguments.length];
        Arrays.fill(parameters, JavaType.OBJECT);
        CallPipeline calls = pipeline.get();
        RemoteMethod method = RemoteMethod.of(operation, operation, RemoteMethod.Effect.READS, result, parameters);
        Duration timeout = calls.marshaller.types.options.callTimeout();
        return calls.call(
                new RemoteCall(null, method, arguments, timeout, Metadata.outgoing()),
                Call.Kind.BLOCKING,
                method::read);
    }
}
