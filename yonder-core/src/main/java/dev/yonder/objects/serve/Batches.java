package dev.yonder.objects.serve;

import dev.yonder.api.Call;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.CopyBack;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.marshal.Slots;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.types.Operation;
import dev.yonder.observe.Watch;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves the requests that hold several calls. Each of those passes the same gate as a call by itself. */
final class Batches {
    private Batches() {}

    /** Takes {@code [method, arguments, method, arguments...]}, runs them all, and answers with the first failure. */
    static void runOneWay(ServedCall served, Export export) throws ReflectiveOperationException {
        List<?> nodes = served.arguments();
        List<Operation> operations = export.exposure.view().operations();
        if (nodes.size() % 2 != 0) {
            throw new WireException("the batch ends with a method that has no list of arguments");
        }
        Exception first = null;
        for (int at = 0; at < nodes.size(); at += 2) {
            Operation operation = operations.get(Expect.index(nodes.get(at), operations.size()));
            List<?> arguments = Expect.list(nodes.get(at + 1));
            try {
                step(served, Call.Kind.ONE_WAY, export.target, operation, arguments);
            } catch (InvocationTargetException e) {
                first = first != null ? first : e;
            } catch (RefusedException e) {
                first = first != null ? first : CallFailures.refusal(operation.label(), e, true);
            }
        }
        if (first instanceof InvocationTargetException thrown) {
            throw thrown;
        } else if (first instanceof RefusedException refusal) {
            throw refusal;
        }
        served.reply(boxer -> null);
    }

    /**
     * Takes steps of {@code [receiver, signatures, arguments, links]}, and answers with their results. It stops after a
     * failure, and before a step that needs a result which is not a reference.
     */
    static void runChain(ServedCall served) {
        served.reply(boxer -> {
            List<@Nullable Object> results = new ArrayList<>();
            for (Object node : served.arguments()) {
                int mark = boxer.mark();
                try {
                    if (!runStep(served, boxer, Expect.list(node, 4), results)) {
                        break;
                    }
                } catch (ReflectiveOperationException | RuntimeException e) {
                    boxer.undo(mark);
                    results.add(new Tagged(Tags.RAISED, boxer.box(failureOf(e, served), Exceptions.TYPE)));
                    break;
                }
            }
            return results;
        });
    }

    /** Runs one of the calls, so that neither a batch nor a chain is a way round an interceptor that refuses it. */
    static @Nullable Object step(
            ServedCall served, Call.Kind kind, Object target, Operation operation, List<?> arguments)
            throws ReflectiveOperationException {
        if (!served.context.interception().isOn()) {
            return invoke(served, kind, target, operation, arguments);
        }
        Watch watch;
        try {
            watch = served.intercept(kind, operation.label());
        } catch (YonderException e) {
            // Only this step is turned down, whatever the exception says of the whole request.
            throw CallFailures.refusal("an interceptor", e, false);
        }
        Throwable failure = null;
        try {
            return invoke(served, kind, target, operation, arguments);
        } catch (Throwable thrown) {
            failure = thrown instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : thrown;
            throw thrown;
        } finally {
            watch.finish(failure);
        }
    }

    private static @Nullable Object invoke(
            ServedCall served, Call.Kind kind, Object target, Operation operation, List<?> arguments)
            throws ReflectiveOperationException {
        Marshaller marshaller = served.context.marshaller();
        if (kind != Call.Kind.ONE_WAY || !CopyBack.concerns(arguments)) {
            return Invocation.invoke(served, target, operation, arguments, Unboxer.ofValues(marshaller, false));
        }
        Slots slots = new Slots();
        try {
            Invocation.invoke(served, target, operation, arguments, Unboxer.ofArguments(marshaller, slots, false));
            CopyBack.requireUnchanged(slots);
            return null;
        } finally {
            slots.discardCopies();
        }
    }

    private static Throwable failureOf(Exception e, ServedCall served) {
        if (e instanceof InvocationTargetException thrown) {
            return thrown.getTargetException() instanceof YonderException inner
                    ? CallFailures.escaped(inner)
                    : thrown.getTargetException();
        }
        return CallFailures.refusal("it was refused", e, served.hasRun);
    }

    private static boolean runStep(ServedCall served, Boxer boxer, List<?> step, List<@Nullable Object> results)
            throws ReflectiveOperationException {
        Export target =
                step.get(0) instanceof Export.Returned home ? home.export() : exportOf(served, results, step.get(0));
        List<@Nullable Object> arguments = new ArrayList<>(Expect.list(step.get(2)));
        List<?> links = Expect.list(step.get(3));
        for (int i = 0; i + 1 < links.size(); i += 2) {
            Export argument = exportOf(served, results, links.get(i + 1));
            if (argument == null) {
                return false;
            }
            arguments.set(Expect.index(links.get(i), arguments.size()), new Export.Returned(argument));
        }
        if (target == null) {
            return false;
        }
        Operation operation = find(served, target, Expect.strings(Expect.list(step.get(1), 1)));
        results.add(Invocation.boxResult(
                boxer, operation, step(served, Call.Kind.CHAIN, target.target, operation, arguments)));
        return true;
    }

    private static Operation find(ServedCall served, Export target, List<String> signatures) {
        for (String signature : signatures) {
            Operation operation = target.exposure.view().find(signature);
            if (operation != null) {
                return operation;
            }
        }
        throw served.context.noSuchMember(target.exposure.view(), "method", signatures.get(0));
    }

    private static @Nullable Export exportOf(ServedCall served, List<@Nullable Object> results, @Nullable Object step) {
        return results.get(Expect.index(step, results.size())) instanceof Tagged result
                        && result.tag().equals(Tags.REF)
                ? served.context
                        .exports()
                        .find(Expect.integer(Expect.list(result.value()).get(0)))
                : null;
    }
}
