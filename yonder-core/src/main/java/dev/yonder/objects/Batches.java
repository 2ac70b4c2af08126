package dev.yonder.objects;

import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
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
                Interception.step(served, export.agent, operation, arguments);
            } catch (InvocationTargetException e) {
                first = first != null ? first : e;
            } catch (RefusedException e) {
                first = first != null ? first : Exceptions.refusal(operation.label(), e, true);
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
                    results.add(new Tagged(Tags.RAISED, boxer.box(failureOf(e, served), JavaType.of(Throwable.class))));
                    break;
                }
            }
            return results;
        });
    }

    private static Throwable failureOf(Exception e, ServedCall served) {
        if (e instanceof InvocationTargetException thrown) {
            return thrown.getTargetException() instanceof YonderException inner
                    ? Exceptions.escaped(inner)
                    : thrown.getTargetException();
        }
        return Exceptions.refusal("it was refused", e, served.hasRun);
    }

    private static boolean runStep(ServedCall served, Boxer boxer, List<?> step, List<@Nullable Object> results)
            throws ReflectiveOperationException {
        Export target =
                step.get(0) instanceof Session.Home home ? home.export() : exportOf(served, results, step.get(0));
        List<@Nullable Object> arguments = new ArrayList<>(Expect.list(step.get(2)));
        List<?> links = Expect.list(step.get(3));
        for (int i = 0; i + 1 < links.size(); i += 2) {
            Export argument = exportOf(served, results, links.get(i + 1));
            if (argument == null) {
                return false;
            }
            arguments.set(Expect.index(links.get(i), arguments.size()), new Session.Home(argument));
        }
        if (target == null) {
            return false;
        }
        Operation operation = find(target, Expect.strings(Expect.list(step.get(1), 1)));
        results.add(
                Invocation.boxResult(boxer, operation, Interception.step(served, target.agent, operation, arguments)));
        return true;
    }

    private static Operation find(Export target, List<String> signatures) {
        for (String signature : signatures) {
            Operation operation = target.exposure.view().find(signature);
            if (operation != null) {
                return operation;
            }
        }
        throw new RefusedException(
                target.exposure.view().name() + " has no method " + PeerText.printable(signatures.get(0)));
    }

    private static @Nullable Export exportOf(ServedCall served, List<@Nullable Object> results, @Nullable Object step) {
        return results.get(Expect.index(step, results.size())) instanceof Tagged result
                        && result.tag().equals(Tags.REF)
                ? served.session.exports.find(
                        Expect.integer(Expect.list(result.value()).get(0)))
                : null;
    }
}
