package dev.yonder.objects;

import dev.yonder.api.Call;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.objects.thrown.Throwables;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.observe.Metadata;
import dev.yonder.protocol.Expect;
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
final class Chain extends Deferred {
    private static final int MAX_STEPS = 1024;

    final Session session;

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

    /** Tells where in a chain an exception was thrown. */
    private static final class FailedStep extends RuntimeException {
        FailedStep(String place) {
            super(place, null, false, false);
        }
    }

    private Chain(Stub origin) {
        this.origin = origin;
        this.session = origin.target.session;
    }

    static <T> @Nullable Object run(Stub stub, T proxy, Function<T, ?> calls) {
        Chain chain = new Chain(stub);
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
                && !session.peerIsUntyped
                && thread == Thread.currentThread()
                && (!receiver.isKnown() || isOwnProxy(receiver.value()))
                && Arrays.stream(arguments).allMatch(argument -> Placeholder.isSteady(this, argument));
    }

    boolean isOwnProxy(@Nullable Object value) {
        Stub stub = value == null ? null : Stub.of(value);
        return stub != null && stub.target.session == session;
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
        ReadAhead.settleAll();
        becomeLatest(origin.target);
        steps.add(new Step(receiver, method, operation, arguments, result));
        if (steps.size() == MAX_STEPS) {
            send();
        }
    }

    @Override
    void precede(@Nullable Import next) {
        send();
    }

    /** Runs the noted calls, and throws what the first to fail does. */
    void send() {
        if (thread != Thread.currentThread()) {
            throw new RefusedException("a result inside a chain belongs to the chain's thread until it has arrived");
        }
        retire();
        List<Step> due = List.copyOf(steps);
        steps.clear();
        if (due.isEmpty()) {
            return;
        }
        RemoteCall call = origin.newLoudCall(
                        "a chain from " + due.get(0).operation.label())
                .metadata(metadata);
        due.forEach(step -> call.argument(boxer -> box(boxer, step, due)));
        if (call.needsWatch()) {
            call.watch(Call.Kind.CHAIN).run(() -> exchange(call, due));
        } else {
            exchange(call, due);
        }
    }

    private void exchange(RemoteCall call, List<Step> due) {
        List<?> results = Expect.list(call.callRaw(Requests.CHAIN));
        session.collectionWrites.incrementAndGet();
        Unboxer unboxer = call.unboxer();
        for (int i = 0; i < due.size(); i++) {
            Step step = due.get(i);
            sentSteps++;
            try {
                // The peer stops where a result turned out to be a value, and the rest happens here.
                step.result.arrive(
                        i < results.size() ? unbox(unboxer, results.get(i), step.operation) : runAlone(step));
            } catch (Throwable thrown) {
                throw Exceptions.<RuntimeException>rethrow(
                        named(thrown, "step " + sentSteps + " of the chain, " + step.operation.label()));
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
        List<@Nullable Object> arguments = new ArrayList<>();
        List<Integer> links = new ArrayList<>();
        for (int i = 0; i < step.arguments.length; i++) {
            Placeholder placeholder = Placeholder.of(step.arguments[i]);
            if (placeholder != null && !placeholder.isKnown()) {
                links.addAll(List.of(i, indexOf(placeholder, due)));
                arguments.add(null);
            } else {
                arguments.add(Arguments.box(boxer, step.operation, i, Placeholder.unwrap(step.arguments[i])));
            }
        }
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
        boolean raised = node instanceof Tagged tagged && tagged.tag().equals(Tags.RAISED);
        Object value;
        try {
            if (node instanceof Tagged tagged && raised) {
                value = unboxer.unbox(tagged.value(), JavaType.of(Throwable.class));
            } else {
                value = operation.isResultByValue()
                        ? unboxer.unboxCopy(node, operation.result(), Copying.BY_VALUE)
                        : unboxer.unbox(node, operation.result());
            }
        } catch (RuntimeException e) {
            throw Exceptions.refusal("it ran, but its result cannot be used", e, true);
        }
        if (raised) {
            Throwable thrown = Expect.as(Throwable.class, value);
            Throwables.joinTraces(thrown, session.link.peer());
            throw thrown;
        }
        return value;
    }

    private static @Nullable Object runAlone(Step step) throws Throwable {
        return step.receiver.forward(step.method, step.arguments);
    }

    /** Says in {@code thrown} where it arose, for a failure that comes from a later call than its own. */
    static Throwable named(Throwable thrown, String place) {
        if (thrown instanceof YonderException own) {
            return Exceptions.in(place, own);
        }
        thrown.addSuppressed(new FailedStep(place));
        return thrown;
    }
}
