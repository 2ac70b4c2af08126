package dev.yonder.objects.proxy;

import dev.yonder.api.Call;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.call.ArgumentWriter;
import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.call.CallPipeline;
import dev.yonder.objects.call.RemoteCall;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.observe.Metadata;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends dependent calls in one round trip. A call that returns a reference, or nothing, is only noted, and gives a
 * {@link Placeholder}. The first call whose value is needed sends all that were noted, so code never sees a made-up
 * value.
 */
final class CallChain implements CallOrder.Deferred {
    private static final int MAX_STEPS = 1024;

    final LocalTypes types;
    private final CallPipeline pipeline;

    private final Stub origin;
    private final Thread thread = Thread.currentThread();
    private final List<Step> steps = new ArrayList<>();
    private Map<String, String> metadata = Map.of();
    private int sentSteps;
    private boolean open = true;

    /** A call that is noted. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Step(
            Placeholder receiver,
            Method method,
            Operation operation,
            @Nullable Object[] arguments,
            Placeholder result) {}

    private CallChain(Stub origin) {
        this.origin = origin;
        this.types = origin.factory.types;
        this.pipeline = origin.callee.pipeline();
    }

    static <T> @Nullable Object run(Stub stub, T proxy, Function<T, ?> calls) {
        CallChain chain = new CallChain(stub);
        @SuppressWarnings("unchecked") // It has all the types of the proxy.
        T start = (T) Placeholder.standingFor(chain, proxy, stub);
        Placeholder last = null;
        try {
            Object result = calls.apply(start);
            last = Placeholder.of(result);
            if (last == null) {
                return result;
            }
            last.mayBeNull = true;
        } finally {
            // Calls that come before an exception have happened, as they would locally.
            chain.open = false;
            chain.send();
        }
        return last.value();
    }

    /**
     * Whether a call may be noted. Its arguments must be the same later as they are now. A peer without Java's types
     * cannot find a step's method by its signature, so it gets each call by itself.
     */
    boolean accepts(Placeholder receiver, @Nullable Object[] arguments) {
        return open
                && !pipeline.marshaller.isPeerUntyped()
                && thread == Thread.currentThread()
                && (!receiver.isKnown() || isOwnProxy(receiver.value()))
                && Arrays.stream(arguments).allMatch(argument -> Placeholder.isSteady(this, argument));
    }

    boolean isOwnProxy(@Nullable Object value) {
        Stub stub = value == null ? null : Stub.of(value);
        return stub != null && stub.target.table == origin.target.table;
    }

    void note(
            Placeholder receiver,
            Method method,
            Operation operation,
            @Nullable Object[] arguments,
            Placeholder result) {
        if (!metadata.equals(Metadata.outgoing())) {
            // A request has one set of metadata.
            send();
            metadata = Metadata.outgoing();
        }
        pipeline.order.before(Effect.MAY_CHANGE, origin.target, this);
        steps.add(new Step(receiver, method, operation, arguments, result));
        if (steps.size() == MAX_STEPS) {
            send();
        }
    }

    @Override
    public CallOrder.@Nullable Deferred precede(@Nullable Import next) {
        send();
        return null;
    }

    /** Runs the noted calls, and throws what the first to fail does. */
    void send() {
        if (thread != Thread.currentThread()) {
            throw new RefusedException("a result inside a chain belongs to the chain's thread until it has arrived");
        }
        CallOrder.forget(this);
        List<Step> due = List.copyOf(steps);
        steps.clear();
        if (due.isEmpty()) {
            return;
        }
        RemoteMethod method = RemoteMethod.of(
                        "a chain from " + due.get(0).operation.label(),
                        Operations.CHAIN,
                        Effect.CHANGES_COLLECTION,
                        JavaType.ANY)
                .withArguments((boxer, arguments, i) -> box(boxer, due.get(i), due), List.of());
        RemoteCall call = new RemoteCall(origin.target, method, due.toArray(), origin.callee.timeout(), metadata);
        pipeline.call(call, Call.Kind.CHAIN, (unboxer, results) -> {
            deliver(unboxer, Expect.list(results), due);
            return due;
        });
    }

    private void deliver(Unboxer unboxer, List<?> results, List<Step> due) {
        for (int i = 0; i < due.size(); i++) {
            Step step = due.get(i);
            sentSteps++;
            try {
                // The peer stops where a result turned out to be a value, and the rest happens here.
                step.result.arrive(
                        i < results.size() ? unbox(unboxer, results.get(i), step.operation) : runAlone(step));
            } catch (Throwable thrown) {
                throw CallFailures.<RuntimeException>rethrow(
                        CallFailures.at("step " + sentSteps + " of the chain, " + step.operation.label(), thrown));
            }
        }
        for (Step step : due) {
            if (step.result.isMisleading()) {
                throw new RefusedException(
                        step.operation.label() + " returned null inside a chain, where it had to be"
                                + " taken for an object; make that call outside the chain",
                        null,
                        true);
            }
        }
    }

    private static List<?> box(Boxer boxer, Step step, List<Step> due) {
        @Nullable Object[] known = step.arguments.clone();
        List<Integer> links = new ArrayList<>();
        for (int i = 0; i < known.length; i++) {
            Placeholder placeholder = Placeholder.of(known[i]);
            if (placeholder != null && !placeholder.isKnown()) {
                links.addAll(List.of(i, indexOf(placeholder, due)));
                known[i] = null;
            } else {
                known[i] = Placeholder.unwrap(known[i]);
            }
        }
        List<?> arguments = methodOf(step.operation).write(boxer, known);
        Object receiver = step.receiver.isKnown()
                ? boxer.box(step.receiver.value(), JavaType.OBJECT)
                : (Object) indexOf(step.receiver, due);
        return Arrays.asList(receiver, List.copyOf(step.operation.signatures()), arguments, links);
    }

    private static int indexOf(Placeholder result, List<Step> due) {
        for (int i = due.size() - 1; i >= 0; i--) {
            if (due.get(i).result == result) {
                return i;
            }
        }
        throw Placeholder.neverArrived();
    }

    private @Nullable Object unbox(Unboxer unboxer, @Nullable Object node, Operation operation) throws Throwable {
        if (node instanceof Tagged tagged && tagged.tag().equals(Tags.RAISED)) {
            throw Exceptions.thrownBy(unboxer, tagged.value(), null, pipeline.sender.peer());
        }
        return methodOf(operation).read(unboxer, node);
    }

    private static RemoteMethod methodOf(Operation operation) {
        return RemoteMethod.of(operation, operation.name(), Effect.MAY_CHANGE, ArgumentWriter.of(operation));
    }

    private static @Nullable Object runAlone(Step step) throws Throwable {
        return step.receiver.forward(step.method, step.arguments);
    }
}
