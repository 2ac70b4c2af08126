package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.api.Task;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Lambda;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends a task as the name of its code and the values that it has captured, and builds it again. It refuses a task
 * whose code would stay with the sender and be called back there.
 */
public final class Tasks {
    private static final String LAMBDA = "lambda";
    private static final String OBJECT = "object";
    private static final String VALUE = "value";

    /** For each lambda's class, a cell for what it is. Only an instance can tell that, so it starts empty. */
    private static final ClassValue<Lambda[]> SEEN = new ClassValue<>() {
        @Override
        protected Lambda[] computeValue(Class<?> type) {
            return new Lambda[1];
        }
    };

    private final Map<List<?>, Lambda> received = new ConcurrentHashMap<>();
    private final @Nullable ClassLoader loader;

    /** Builds one peer's tasks from the classes of {@code loader}. */
    public Tasks(@Nullable ClassLoader loader) {
        this.loader = loader;
    }

    /** Names a task for messages. */
    public static String label(Object task) {
        return Lambda.isLambda(task.getClass())
                ? lambdaOf(task).toString()
                : task.getClass().getName() + ".call";
    }

    public static JavaType resultOf(Object task) {
        return Lambda.isLambda(task.getClass())
                ? lambdaOf(task).result()
                : JavaType.of((Type) task.getClass()).argumentOf(Callable.class, 0);
    }

    public static List<@Nullable Object> box(Boxer boxer, Object task) {
        List<@Nullable Object> node = boxPart(boxer, task, JavaType.of(Task.class), 0);
        if (staysHere(node)) {
            throw new RefusedException("it is a proxy of an object outside the worker, so it would not run there");
        }
        return node;
    }

    public Task<?> unbox(Unboxer unboxer, @Nullable Object node) {
        if (unboxPart(unboxer, node, JavaType.of(Task.class)) instanceof Task<?> task) {
            return task;
        }
        throw new RefusedException("null is not a task");
    }

    private static Lambda lambdaOf(Object lambda) {
        Lambda[] seen = SEEN.get(lambda.getClass());
        // Threads that race here make equal objects, whose fields are all final.
        Lambda known = seen[0];
        if (known == null) {
            known = Lambda.of(lambda);
            seen[0] = known;
        }
        return known;
    }

    private static List<@Nullable Object> boxPart(Boxer boxer, @Nullable Object value, JavaType declared, int depth) {
        if (depth > boxer.marshaller.dialect().maxDepth()) {
            throw new RefusedException("its tasks are nested deeper than maxDepth (" + (depth - 1) + ")");
        }
        if (value != null && Lambda.isLambda(value.getClass()) && Lambda.isReadable(value) && !isListener(value)) {
            return boxLambda(boxer, value, depth);
        }
        if (value instanceof Task<?> && !isProxy(boxer, value)) {
            Kind kind = boxer.kindOf(value);
            if (kind == Kind.RECORD || kind == Kind.REFERENCE) {
                return boxFields(boxer, value, depth);
            }
            return boxValue(boxer, value, JavaType.of((Type) value.getClass()));
        }
        return boxValue(boxer, value, typeToSendAs(value, declared));
    }

    /** Under an interface a record or enum would be a reference, and its methods would run in the other process. */
    public static JavaType typeToSendAs(@Nullable Object value, JavaType declared) {
        return (value instanceof Record || value instanceof Enum)
                        && declared.raw().isInterface()
                        && !declared.raw().isSealed()
                ? JavaType.of((Type) value.getClass())
                : declared;
    }

    /** Refuses to send a task as a reference, by which it would run where it was made. */
    static void refuseAsReference(Object object) {
        if (object instanceof Task<?> && (object instanceof Record || Lambda.isLambda(object.getClass()))) {
            throw new RefusedException("it holds a Task whose code would run in this process, not in the worker."
                    + " Submit it, or have another task capture it directly");
        }
    }

    private static List<@Nullable Object> boxLambda(Boxer boxer, Object instance, int depth) {
        Lambda lambda = lambdaOf(instance);
        @Nullable Object[] captured = Lambda.captured(instance);
        List<@Nullable Object> node = new ArrayList<>(List.of(LAMBDA, lambda.description()));
        for (int i = 0; i < captured.length; i++) {
            Object value = captured[i];
            boolean isReceiver = i == 0 && lambda.hasReceiver();
            JavaType declared = lambda.parameters().get(i);
            List<@Nullable Object> part = boxCaptured(boxer, value, declared, depth, "captured value " + (i + 1));
            // The method of a proxy runs where its object is, whichever worker calls it.
            if (isReceiver && staysHere(part) && !isProxy(boxer, value)) {
                throw lambda.hasBody()
                        ? capturesThis(declared)
                        : new RefusedException(lambda + " is bound to an object that stays in this process, so it would"
                                + " run here; make the object inside the task, or in an earlier one");
            }
            node.add(part);
        }
        return node;
    }

    private static List<@Nullable Object> boxFields(Boxer boxer, Object task, int depth) {
        Layout layout = Layout.of(task.getClass());
        List<JavaType> types = layout.types(JavaType.of((Type) task.getClass()));
        List<@Nullable Object> node =
                new ArrayList<>(List.of(OBJECT, task.getClass().getName(), layout.names()));
        for (int i = 0; i < types.size(); i++) {
            String name = layout.names().get(i);
            if (!Modifier.isFinal(layout.field(i).getModifiers())) {
                throw new RefusedException(task.getClass().getName() + "." + name + " is not final, so changes to it in"
                        + " the worker would be lost; make it final, or make the task a record");
            }
            List<@Nullable Object> part = boxCaptured(boxer, layout.get(task, i), types.get(i), depth, name);
            if (name.startsWith("this$") && staysHere(part)) {
                throw capturesThis(types.get(i));
            }
            node.add(part);
        }
        return node;
    }

    private static List<@Nullable Object> boxCaptured(
            Boxer boxer, @Nullable Object value, JavaType declared, int depth, String place) {
        try {
            return boxPart(boxer, value, declared, depth + 1);
        } catch (RefusedException e) {
            throw depth == 0 ? CallFailures.refusal(place, e, false) : e;
        }
    }

    private static List<@Nullable Object> boxValue(Boxer boxer, @Nullable Object value, JavaType declared) {
        int mark = boxer.mark();
        Object boxed = boxer.box(value, declared);
        for (Export export : boxer.exportsSince(mark)) {
            Object exported = export.object;
            if (exported instanceof Record || exported instanceof Enum) {
                throw new RefusedException(
                        "it holds a " + exported.getClass().getName() + " under an interface, so its"
                                + " code would run in this process, not in the worker. Capture it directly, or allow(...) its class");
            }
            if (Lambda.isLambda(exported.getClass()) && !isListener(exported)) {
                throw holdsLambda(exported.getClass());
            }
        }
        return Arrays.asList(VALUE, boxed);
    }

    /** A lambda that is told something and returns nothing is there for its effect on the process that made it. */
    private static boolean isListener(Object lambda) {
        return !(lambda instanceof Task)
                && Arrays.stream(lambda.getClass().getDeclaredMethods())
                        .anyMatch(method -> Modifier.isPublic(method.getModifiers())
                                && method.getReturnType() == void.class
                                && method.getParameterCount() > 0);
    }

    private static boolean isProxy(Boxer boxer, @Nullable Object value) {
        return value != null && boxer.marshaller.references.importOf(value) != null;
    }

    private static boolean staysHere(List<@Nullable Object> node) {
        return node.get(1) instanceof Tagged tagged && tagged.tag().equals(Tags.REF);
    }

    private static RefusedException holdsLambda(Class<?> type) {
        String problem = "it holds a lambda (" + type.getInterfaces()[0].getSimpleName()
                + ") whose code would run in this process, not in the worker. ";
        return new RefusedException(
                Classes.isJdk(type)
                        ? problem + "A method of " + type.getNestHost().getSimpleName() + " made it, and the JDK's"
                                + " lambdas cannot be sent; call that method inside the task"
                        : problem + "To run it there, write it inside the task, or capture it directly as a Task or"
                                + " another Serializable interface. To have it called back here, write it as an"
                                + " anonymous class");
    }

    private static RefusedException capturesThis(JavaType owner) {
        return new RefusedException(
                "it captures this, a " + owner + " that stays in this process, so its code would run"
                        + " here; copy the fields that it uses to local variables and call only static methods, or write the"
                        + " task in a static method");
    }

    private @Nullable Object unboxPart(Unboxer unboxer, @Nullable Object part, JavaType declared) {
        List<?> node = Expect.list(part, 2);
        String form = Expect.string(node.get(0));
        return switch (form) {
            case VALUE -> unboxer.unbox(node.get(1), declared);
            case LAMBDA -> {
                Lambda lambda =
                        received.computeIfAbsent(Expect.list(node.get(1)), key -> Lambda.described(key, loader));
                yield lambda.build(unboxParts(unboxer, node.subList(2, node.size()), lambda.parameters()));
            }
            case OBJECT -> unboxFields(unboxer, Expect.list(node, 3));
            default -> throw new RefusedException("a task has no form " + PeerText.printable(form));
        };
    }

    private Object unboxFields(Unboxer unboxer, List<?> node) {
        Class<?> type = Lambda.require(Expect.string(node.get(1)), loader);
        if (!Task.class.isAssignableFrom(type)) {
            throw new RefusedException("the worker's " + type.getName() + " is not a Task");
        }
        Layout layout = Layout.of(type);
        if (!layout.names().equals(node.get(2))
                || node.size() != 3 + layout.names().size()) {
            throw new RefusedException("the worker's " + type.getName() + " has the fields " + layout.names() + ", not "
                    + PeerText.printable(node.get(2)) + "; give it the same build of that class");
        }
        return layout.build(unboxParts(unboxer, node.subList(3, node.size()), layout.types(JavaType.of((Type) type))));
    }

    private @Nullable Object[] unboxParts(Unboxer unboxer, List<?> parts, List<JavaType> types) {
        if (parts.size() > types.size()) {
            throw new RefusedException("a task takes at most " + types.size() + " values, not " + parts.size());
        }
        @Nullable Object[] values = new Object[parts.size()];
        Arrays.setAll(values, i -> unboxPart(unboxer, parts.get(i), types.get(i)));
        return values;
    }
}
