package dev.yonder.objects;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.Call;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.link.calls.AsyncCall;
import dev.yonder.link.calls.BlockingCall;
import dev.yonder.objects.thrown.Throwables;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Metadata;
import dev.yonder.observe.Watch;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.Reply;
import dev.yonder.protocol.Request;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call to the peer, from its arguments to its outcome. The remote method's exception is thrown as it is, even if
 * it is checked; the library's own name the call.
 */
final class RemoteCall {
    private static final JavaType THROWABLE = JavaType.of(Throwable.class);

    private final Session session;
    private final @Nullable Import target;
    private final String label;
    private final List<@Nullable Object> arguments = new ArrayList<>(4);
    private Map<String, @Nullable Object> named = Map.of();
    private @Nullable Duration timeout;
    private boolean hasDeadline = true;
    private boolean dynamic;
    private boolean interruptible;
    private Copying resultCopying = Copying.NONE;
    private Map<String, String> metadata = Metadata.outgoing();
    private boolean watched;

    /** Made by the first argument that needs one. */
    private @Nullable Boxer boxer;

    /** A call to the connection itself. */
    RemoteCall(Session session, String label) {
        this(session, null, label);
        Deferred.before(null);
    }

    RemoteCall(Import target, String label) {
        this(target.session, target, label);
        Deferred.before(target);
    }

    private RemoteCall(Session session, @Nullable Import target, String label) {
        this.session = session;
        this.target = target;
        this.label = label;
        this.timeout = session.endpoint.options.callTimeout();
    }

    /** For reading the reply to a request that has already gone, which must not wait for this thread's calls. */
    static RemoteCall sent(Import target, String label) {
        return new RemoteCall(target.session, target, label);
    }

    /** Replaces the endpoint's time limit, unless {@code limit} is null. */
    RemoteCall timeout(@Nullable Duration limit) {
        timeout = limit != null ? limit : timeout;
        return this;
    }

    RemoteCall withoutDeadline() {
        hasDeadline = false;
        return this;
    }

    RemoteCall dynamic(boolean isDynamic) {
        dynamic = isDynamic;
        return this;
    }

    RemoteCall interruptible(boolean declaresInterrupt) {
        interruptible = declaresInterrupt;
        return this;
    }

    RemoteCall metadata(Map<String, String> travelling) {
        metadata = travelling;
        return this;
    }

    RemoteCall resultCopying(Copying how) {
        resultCopying = how;
        return this;
    }

    RemoteCall argument(@Nullable Object value, JavaType declared) {
        try {
            arguments.add(Boxer.isOwnWireValue(value) ? value : boxer().box(value, declared));
            return this;
        } catch (RuntimeException e) {
            throw unsendable(String.valueOf(arguments.size() + 1), e);
        }
    }

    /** Adds an argument that is boxed in a way of its own. */
    RemoteCall argument(Function<Boxer, @Nullable Object> boxing) {
        try {
            arguments.add(boxing.apply(boxer()));
            return this;
        } catch (RuntimeException e) {
            throw unsendable(String.valueOf(arguments.size() + 1), e);
        }
    }

    RemoteCall argument(String name, @Nullable Object value, JavaType declared) {
        named = named.isEmpty() ? new LinkedHashMap<>() : named;
        try {
            named.put(name, boxer().box(value, declared));
            return this;
        } catch (RuntimeException e) {
            throw unsendable(name, e);
        }
    }

    @Nullable
    Object call(Object method, JavaType result) {
        return needsWatch()
                ? watch(Call.Kind.BLOCKING).complete(() -> call(method, result))
                : result(exchange(method), result);
    }

    /** Makes the call, and returns its result as it is on the wire, for {@link #unboxer} to unbox. */
    @Nullable
    Object callRaw(Object method) {
        if (needsWatch()) {
            return watch(Call.Kind.BLOCKING).complete(() -> callRaw(method));
        }
        Reply reply = exchange(method);
        result(new Reply(null, reply.failure(), reply.extra()), JavaType.OBJECT);
        return reply.value();
    }

    Unboxer unboxer() {
        Unboxer unboxer = new Unboxer(session, boxer == null ? null : boxer.slots);
        unboxer.dynamic = dynamic;
        unboxer.byName = session.peerIsUntyped;
        return unboxer;
    }

    /** Makes the call without waiting. Whatever goes wrong from here on goes to {@code future}. */
    @CanIgnoreReturnValue
    RemoteFuture start(Object method, JavaType result, RemoteFuture future) {
        if (needsWatch()) {
            return future.watchedBy(() -> watch(Call.Kind.ASYNC), () -> start(method, result, future));
        }
        try {
            future.awaits(
                    session.link.outgoing().callAsync(request(method), deadline(), new AsyncCall.Receiver() {
                        @Override
                        public void onReply(Reply reply) {
                            Object value;
                            try {
                                value = result(reply, result);
                            } catch (Throwable failure) {
                                future.arriveExceptionally(failure);
                                return;
                            }
                            future.arrive(value);
                        }

                        @Override
                        public void onFailure(YonderException reason) {
                            future.arriveExceptionally(Exceptions.in(label, session.connection.explain(reason)));
                        }
                    }),
                    target);
        } catch (YonderException e) {
            future.arriveExceptionally(unsent(e));
        }
        return future;
    }

    boolean needsWatch() {
        return !watched && session.endpoint.observer.isOn();
    }

    /** Shows the call to the interceptors, and throws if one of them does. */
    Watch watch(Call.Kind kind) {
        watched = true;
        try {
            Watch watch = Interception.outgoing(session, kind, label, metadata);
            metadata = watch.metadata();
            return watch;
        } catch (RuntimeException | Error e) {
            undoBoxing();
            throw e;
        }
    }

    private Reply exchange(Object method) {
        BlockingCall call;
        try {
            call = session.link.outgoing().call(request(method), deadline());
        } catch (YonderException e) {
            throw unsent(e);
        }
        try {
            return interruptible ? call.awaitInterruptibly() : call.await();
        } catch (YonderException e) {
            throw Exceptions.in(label, session.connection.explain(e));
        } finally {
            // The target and the arguments' proxies must not be released while the call is under way.
            Reference.reachabilityFence(this);
        }
    }

    private Request request(Object method) {
        if (boxer != null) {
            boxer.slots.turn();
        }
        return new Request(target == null ? "" : target.usableId(), method, arguments, named, metadata);
    }

    private Deadline deadline() {
        return hasDeadline ? Deadline.forCall(timeout) : Deadline.NEVER;
    }

    /** Unboxes the outcome of this call, and returns or throws it. */
    @Nullable
    Object result(Reply reply, JavaType declared) {
        Failure failure = reply.failure();
        YonderException own = failure == null ? null : failure.toLibraryException();
        Throwable thrown;
        boolean cameHome;
        try {
            Unboxer unboxer = unboxer();
            Map<String, @Nullable Object> extra = reply.extra() == null ? Map.of() : Expect.object(reply.extra());
            CopyBack.apply(unboxer, extra.get(ServedCall.CHANGES));
            if (failure == null) {
                return unboxer.unboxCopy(reply.value(), declared, resultCopying);
            }
            Object node = extra.get(ServedCall.THROWN);
            cameHome = Exceptions.isHomecoming(node);
            thrown = node == null ? Exceptions.of(failure) : Expect.as(Throwable.class, unboxer.unbox(node, THROWABLE));
        } catch (RuntimeException e) {
            throw Exceptions.refusal(label + " ran, but its result cannot be used", e, true);
        }
        if (own != null) {
            throw Exceptions.in(label, own);
        }
        if (!cameHome) {
            Throwables.joinTraces(thrown, session.link.peer());
        }
        throw Exceptions.<RuntimeException>rethrow(thrown);
    }

    private Boxer boxer() {
        if (boxer == null) {
            boxer = new Boxer(session, new Slots());
            boxer.slots.lending = true;
        }
        return boxer;
    }

    private void undoBoxing() {
        if (boxer != null) {
            boxer.undo(0);
        }
    }

    private YonderException unsendable(String position, RuntimeException problem) {
        undoBoxing();
        return Exceptions.refusal(label + " argument " + position, problem, false);
    }

    private YonderException unsent(YonderException reason) {
        undoBoxing();
        return Exceptions.in(label, session.connection.explain(reason));
    }
}
