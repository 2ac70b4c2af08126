package dev.yonder.objects.serve;

import dev.yonder.api.Call;
import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Heap;
import dev.yonder.concurrent.Workers;
import dev.yonder.dispatch.DurationEstimate;
import dev.yonder.dispatch.Job;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.CopyBack;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Futures;
import dev.yonder.objects.marshal.Slots;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Watch;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.PeerText;
import java.lang.ref.Reference;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call from the peer, from its arguments to its answer. Whatever goes wrong fails this call alone. */
public final class ServedCall extends Job {
    /** Does what was asked, and ends with {@link #reply} or {@link #replyWhenDone}. */
    interface Body {
        /** What the user's code throws comes out in an {@link InvocationTargetException}. */
        void run(ServedCall call) throws ReflectiveOperationException;
    }

    /** Boxes a result, or makes one in its wire form. */
    interface Result {
        @Nullable
        Object box(Boxer boxer) throws InvocationTargetException;
    }

    final ServingContext context;
    final Slots slots = new Slots();

    private final IncomingCall call;
    private final String name;
    private final boolean returnsFuture;
    private final boolean threadSafe;
    private final Body body;
    private @Nullable Watch watch;

    /** Whether user code has been reached. */
    boolean hasRun;

    /** Whether it runs in a coroutine that waits for the peer, as a callback runs on a thread that does. */
    boolean isInCoroutine;

    /** The future whose outcome is to be the answer. */
    volatile Futures.@Nullable Promise awaited;

    ServedCall(
            ServingContext context,
            IncomingCall call,
            String name,
            DurationEstimate duration,
            boolean returnsFuture,
            boolean threadSafe,
            Body body) {
        super(call, duration);
        this.context = context;
        this.call = call;
        this.name = name;
        this.returnsFuture = returnsFuture;
        this.threadSafe = threadSafe;
        this.body = body;
    }

    @Override
    public String toString() {
        return name;
    }

    @Override
    public boolean returnsFuture() {
        return returnsFuture;
    }

    @Override
    public boolean isThreadSafe() {
        return threadSafe;
    }

    @Override
    protected boolean runsUserCode() {
        return !(threadSafe && name.equals(Operations.ROOT))
                && !name.equals(Operations.AWAIT)
                && !name.equals(Operations.INSPECT)
                && !name.equals(Operations.MEMBERS);
    }

    /** The connection whose call this thread is serving. */
    public static Optional<Connection> caller() {
        IncomingCall call = IncomingCall.current();
        return call != null && call.body() instanceof ServedCall served
                ? Optional.of(served.context.interception().connection())
                : Optional.empty();
    }

    List<?> arguments() {
        return call.request().args();
    }

    @Override
    public void run() {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        // A nested call sees its thread as the local one would, and a partner keeps what its earlier calls have set.
        boolean swapsLoader = call.waiter() == null && !hasPartner() && outer != context.loader();
        if (swapsLoader) {
            thread.setContextClassLoader(context.loader());
        }
        context.order().noteActivity();
        try {
            watch = context.interception().isOn() ? intercept() : null;
            body.run(this);
        } catch (InvocationTargetException e) {
            replyThrown(e.getTargetException());
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            Heap.awaitRoom();
            refuse(e instanceof YonderException own ? own : CallFailures.refusal("it cannot be served", e, hasRun));
        } finally {
            if (watch != null) {
                watch.leave();
            }
            if (swapsLoader) {
                thread.setContextClassLoader(outer);
            }
        }
    }

    /** Runs more of this call's code, after its method has returned, when the dispatcher lets it. */
    void runLater(Runnable step) {
        resume(() -> {
            Thread thread = Thread.currentThread();
            ClassLoader outer = thread.getContextClassLoader();
            thread.setContextClassLoader(context.loader());
            context.order().noteActivity();
            try {
                step.run();
            } finally {
                thread.setContextClassLoader(outer);
            }
        });
    }

    void reply(Result result) {
        Boxer boxer = startAnswer();
        try {
            Map<String, Object> extra = sideEffects(boxer);
            call.reply(result.box(boxer), extra);
            slots.discardCopies();
            endWatch(null);
        } catch (InvocationTargetException e) {
            boxer.undo(0);
            replyThrown(e.getTargetException());
        } catch (RuntimeException | Error e) {
            boxer.undo(0);
            refuse(CallFailures.refusal("its result cannot be sent", e, true));
        } finally {
            Reference.reachabilityFence(boxer);
        }
    }

    /** Answers with the outcome of a future, for which no thread waits. */
    void replyWhenDone(Futures.Promise promise, boolean byValue) {
        CompletableFuture<?> future = promise.future;
        JavaType type = promise.result;
        Runnable answer = () -> {
            Throwable failure = Futures.failureOf(future);
            if (failure != null) {
                replyThrown(failure);
            } else {
                reply(boxer -> boxer.copy(future.join(), type, byValue ? Copying.BY_VALUE : Copying.NONE));
            }
        };
        if (future.isDone()) {
            answer.run();
            return;
        }
        this.awaited = promise;
        AwaitedFutures awaited = context.awaited();
        awaited.add(future, answer);
        call.onCancel(() -> {
            // A client that merely went away has not asked to cancel what others may yet want.
            if (awaited.remove(future, answer, call.wasAbandoned() || future instanceof ServedCoroutine)) {
                Workers.run(() -> refuse(new MayHaveRunException("its caller stopped waiting", null)));
            }
        });
    }

    /** Shows the interceptors this call, or one of the calls that it holds. */
    Watch intercept(Call.Kind kind, String label) throws InvocationTargetException {
        try {
            return context.interception().incoming(kind, label, call.request().metadata());
        } catch (YonderException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InvocationTargetException(e);
        }
    }

    /** Null for a request that holds several calls, each of which is shown by itself. */
    private @Nullable Watch intercept() throws InvocationTargetException {
        if (name.equals(Operations.BATCH) || name.equals(Operations.CHAIN)) {
            return null;
        }
        Export target = name.startsWith("@") && call.request().resource() instanceof Long id
                ? context.exports().find(id)
                : null;
        return intercept(
                call.isBlocking() ? Call.Kind.BLOCKING : Call.Kind.ASYNC,
                target == null ? name : target.exposure.view().name() + "." + name);
    }

    private void replyThrown(Throwable thrown) {
        endWatch(thrown);
        Boxer boxer = startAnswer();
        try {
            Map<String, Object> effects = sideEffects(boxer);
            Map<String, @Nullable Object> extra = effects == null ? new HashMap<>() : new HashMap<>(effects);
            if (thrown instanceof YonderException escaped) {
                call.fail(Failure.of(CallFailures.escaped(escaped)), extra);
            } else {
                boolean isCallback = call.waiter() != null || isInCoroutine || context.isClient();
                extra.put(
                        Messages.THROWN,
                        isCallback ? Exceptions.boxReturnable(boxer, thrown) : boxer.box(thrown, Exceptions.TYPE));
                call.fail(new Failure(thrown.getClass().getName(), summary(thrown), ""), extra);
            }
            slots.discardCopies();
        } catch (RuntimeException | Error e) {
            boxer.undo(0);
            refuse(CallFailures.refusal("it threw a " + thrown.getClass().getName() + " that cannot be sent", e, true));
        } finally {
            Reference.reachabilityFence(boxer);
        }
    }

    private Boxer startAnswer() {
        Heap.awaitRoom();
        // The peer goes on from here, and may change a collection of which this thread has read ahead.
        CallOrder.beforeAnswer();
        slots.keepOnlyLoans();
        boolean isByName = call.request().resource() instanceof Long
                && call.request().method() instanceof String method
                && (!method.startsWith("@") || method.equals(Operations.GET));
        return new Boxer(context.marshaller(), isByName ? Boxer.Purpose.ANSWER_BY_NAME : Boxer.Purpose.ANSWER, slots);
    }

    /** What the call has done to its caller's arrays and thread; null for nothing. */
    private @Nullable Map<String, Object> sideEffects(Boxer boxer) {
        if (MirrorOperations.followsUpdates(name)) {
            context.updates().beforeAnswer(call);
        }
        List<Object> changes = slots.hasNothingToCompare() ? null : CopyBack.changes(boxer);
        if (!passesInterruptOn()) {
            return changes == null ? null : Map.of(Messages.CHANGES, changes);
        }
        return changes == null
                ? Map.of(Messages.INTERRUPTED, true)
                : Map.of(Messages.INTERRUPTED, true, Messages.CHANGES, changes);
    }

    /** A nested call's thread keeps its flag, which may be meant to end the wait for the outer call. */
    private boolean passesInterruptOn() {
        return Thread.currentThread().isInterrupted()
                && call.isBlocking()
                && call.waiter() == null
                && context.marshaller().types.options.trustsPeers();
    }

    private static String summary(Throwable thrown) {
        String message = thrown.getMessage();
        return message == null ? "" : PeerText.printable(message);
    }

    private void refuse(YonderException reason) {
        endWatch(reason);
        slots.discardCopies();
        call.fail(Failure.of(reason), null);
    }

    private void endWatch(@Nullable Throwable failure) {
        if (watch != null) {
            watch.end(failure);
        }
    }
}
