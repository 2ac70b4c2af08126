package dev.yonder.objects.call;

import dev.yonder.api.Call;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.link.calls.AsyncCall;
import dev.yonder.link.calls.BlockingCall;
import dev.yonder.link.calls.OutgoingCalls;
import dev.yonder.link.calls.Sender;
import dev.yonder.objects.marshal.CopyBack;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Obstacle;
import dev.yonder.observe.Interception;
import dev.yonder.observe.Watch;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.Reply;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The way of every call to one peer. It is ordered, its arguments are boxed, the interceptors see it, and it is sent in
 * one of three ways: to be waited for, asynchronously, or in a batch of {@link OneWayCalls}.
 */
public final class CallPipeline {
    public final CallOrder order;
    public final Marshaller marshaller;
    public final Sender sender;
    public final CoroutineTable coroutines = new CoroutineTable();

    final Interception interception;

    /** Roughly the size of the one-way calls that the peer has yet to answer. */
    final AtomicLong oneWayBytes = new AtomicLong();

    private final OutgoingCalls outgoing;
    private final UnaryOperator<YonderException> explanation;

    /** {@code explanation} may say more of a failure that the end of the connection caused. */
    public CallPipeline(
            OutgoingCalls outgoing,
            Sender sender,
            Marshaller marshaller,
            CallOrder order,
            Interception interception,
            UnaryOperator<YonderException> explanation) {
        this.outgoing = outgoing;
        this.sender = sender;
        this.marshaller = marshaller;
        this.order = order;
        this.interception = interception;
        this.explanation = explanation;
    }

    /** Whether all one-way calls, of any thread, have been answered. */
    public boolean isSettled() {
        return oneWayBytes.get() == 0;
    }

    /** Makes the call and waits. {@code reader} turns the result, as it is on the wire, into what this returns. */
    public <T extends @Nullable Object> T call(
            RemoteCall call, Call.Kind kind, BiFunction<Unboxer, @Nullable Object, T> reader) {
        prepare(call);
        return interception.isOn()
                ? intercept(call, kind).complete(() -> exchange(call, reader))
                : exchange(call, reader);
    }

    /** Makes the call without waiting. Whatever goes wrong after its arguments are boxed goes to {@code receiver}. */
    @Nullable
    AsyncCall start(RemoteCall call, Deadline deadline, Receiver receiver) {
        prepare(call);
        Watch watch = null;
        try {
            if (interception.isOn()) {
                watch = intercept(call, Call.Kind.ASYNC);
                receiver.watchedBy(watch);
            }
            AsyncCall sent = outgoing.callAsync(call.request(), deadline, new Answer(call, receiver));
            order.after(call.method.effect());
            return sent;
        } catch (RuntimeException e) {
            boolean isInterceptors = watch == null && interception.isOn();
            receiver.onOutcome(null, e instanceof YonderException own && !isInterceptors ? unsent(call, own) : e);
            return null;
        } finally {
            if (watch != null) {
                watch.leave();
            }
        }
    }

    /** Sends a batch, which is already ordered, boxed and intercepted call by call. Never waits. */
    void post(RemoteCall batch, long thread, Receiver receiver) {
        try {
            outgoing.post(batch.request(), thread, new Answer(batch, receiver));
        } catch (YonderException e) {
            throw unsent(batch, e);
        }
        order.noteActivity();
        order.after(batch.method.effect());
    }

    /** Takes the outcome of a call that no thread waits for, on a worker. */
    interface Receiver {
        void onOutcome(@Nullable Object value, @Nullable Throwable failure);

        /** Comes first, if there are interceptors. The receiver has to end the watch. */
        default void watchedBy(Watch watch) {}
    }

    private void prepare(RemoteCall call) {
        order.before(call.method.effect(), call.target, null);
        call.boxArguments(marshaller);
        Obstacle obstacle = call.method.obstacle();
        if (obstacle != null && !marshaller.mayArriveWithoutProxy(obstacle.type())) {
            call.undoBoxing();
            throw new RefusedException(
                    call.method.label() + " was not called, since its result could not arrive: " + obstacle.reason());
        }
    }

    /** Shows the call to the interceptors, and throws if one of them does. */
    private Watch intercept(RemoteCall call, Call.Kind kind) {
        try {
            Watch watch = interception.outgoing(kind, call.method.label(), call.metadata);
            call.metadata = watch.metadata();
            return watch;
        } catch (RuntimeException | Error e) {
            call.undoBoxing();
            throw e;
        }
    }

    private <T extends @Nullable Object> T exchange(RemoteCall call, BiFunction<Unboxer, @Nullable Object, T> reader) {
        BlockingCall sent;
        try {
            sent = outgoing.call(call.request(), call.deadline());
        } catch (YonderException e) {
            throw unsent(call, e);
        }
        Reply reply;
        try {
            reply = call.method.isInterruptible() ? sent.awaitInterruptibly() : sent.await();
        } catch (YonderException e) {
            throw explain(call, e);
        } finally {
            order.after(call.method.effect());
            // The target and the arguments' proxies must not be released while the call is under way.
            Reference.reachabilityFence(call);
        }
        if (reply.extra() instanceof Map<?, ?> extra
                && extra.containsKey(Messages.INTERRUPTED)
                && marshaller.types.options.trustsPeers()) {
            Thread.currentThread().interrupt();
        }
        return reader.apply(open(call, reply), reply.value());
    }

    /** Writes back the arguments' changes, and throws what the call threw, even if that is checked. */
    private Unboxer open(RemoteCall call, Reply reply) {
        Unboxer unboxer = Unboxer.ofAnswer(marshaller, call.slots(), call.method.isDynamic());
        Failure failure = reply.failure();
        if (failure == null && reply.extra() == null && call.captured == null) {
            return unboxer;
        }
        Throwable thrown;
        try {
            Map<String, @Nullable Object> extra = reply.extra() == null ? Map.of() : Expect.object(reply.extra());
            Runnable copyBack = () -> CopyBack.apply(unboxer, extra.get(Messages.CHANGES));
            if (call.captured == null) {
                copyBack.run();
            } else {
                call.captured.requireUnchangedBy(copyBack);
            }
            if (failure == null) {
                return unboxer;
            }
            YonderException own = failure.toLibraryException();
            thrown = own != null
                    ? CallFailures.in(call.method.label(), own)
                    : Exceptions.thrownBy(unboxer, extra.get(Messages.THROWN), failure, sender.peer());
        } catch (RuntimeException e) {
            throw call.method.unusable(e);
        }
        throw CallFailures.<RuntimeException>rethrow(thrown);
    }

    private YonderException unsent(RemoteCall call, YonderException reason) {
        call.undoBoxing();
        return explain(call, reason);
    }

    private YonderException explain(RemoteCall call, YonderException reason) {
        return CallFailures.in(call.method.label(), explanation.apply(reason));
    }

    private final class Answer implements AsyncCall.Receiver {
        private final RemoteCall call;
        private final Receiver receiver;

        Answer(RemoteCall call, Receiver receiver) {
            this.call = call;
            this.receiver = receiver;
        }

        @Override
        public void onReply(Reply reply) {
            Object value;
            try {
                value = call.method.read(open(call, reply), reply.value());
            } catch (Throwable failure) {
                receiver.onOutcome(null, failure);
                return;
            }
            receiver.onOutcome(value, null);
        }

        @Override
        public void onFailure(YonderException reason) {
            receiver.onOutcome(null, explain(call, reason));
        }
    }
}
