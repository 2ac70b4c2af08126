package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Futures;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.ClassTarget;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a method of an exported object for the peer. */
final class Invocation {
    private Invocation() {}

    static void runByName(ServedCall served, Object target, List<Operation> candidates, List<?> nodes)
            throws ReflectiveOperationException {
        Overloads.Choice choice = choose(served, candidates, nodes);
        run(served, target, choice.operation(), choice.arguments(), true);
    }

    static Overloads.Choice choose(ServedCall served, List<Operation> candidates, List<?> nodes) {
        return new Overloads(served.context.marshaller())
                .choose(candidates, nodes, served.call().request().kwargs());
    }

    static void run(ServedCall served, Object target, Operation operation, List<?> nodes, boolean byName)
            throws ReflectiveOperationException {
        Object result = invoke(
                served,
                target,
                operation,
                nodes,
                Unboxer.ofArguments(served.context.marshaller(), served.slots, byName));
        JavaType declared = operation.result();
        if (!served.call().isBlocking() && result instanceof CompletionStage<?> stage) {
            served.replyWhenDone(new Futures.Promise(stage, declared), operation.isResultByValue());
        } else if (!served.call().isBlocking() && result == null && operation.returnsFuture()) {
            throw new RefusedException("it returned null in place of a future", null, true);
        } else {
            served.reply(boxer -> boxResult(boxer, operation, result));
        }
    }

    static @Nullable Object invoke(
            ServedCall served, Object target, Operation operation, List<?> nodes, Unboxer unboxer)
            throws ReflectiveOperationException {
        Executable invocable = operation.invocable();
        if (invocable == null) {
            Access.requireUsable(operation.executable());
            throw new RefusedException(Members.owner(operation.executable()).getName()
                    + " is closed to Yonder; export its package to dev.yonder, or serve it as a public interface");
        }
        if (operation.returnsForbidden()
                && served.context.marshaller().types.kindOf(operation.result().raw()) == Kind.FORBIDDEN) {
            throw Gate.refusalOf(operation.result().raw());
        }
        @Nullable Object[] arguments = arguments(served, target, operation, nodes, unboxer);
        served.hasRun = true;
        if (operation.continuation() != null) {
            return ServedCoroutine.start(served, operation, (Method) invocable, target, arguments);
        }
        return operation.isInterruptible()
                ? invokeInterruptibly(served.call(), invocable, target, arguments)
                : call(invocable, target, arguments);
    }

    private static @Nullable Object call(Executable invocable, Object target, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        try {
            return invocable instanceof Method method
                    ? Access.invoke(method, target, arguments)
                    : ((ClassTarget) target).instantiator().construct((Constructor<?>) invocable, arguments);
        } catch (LinkageError initializerFailed) {
            // Reflection does not wrap what the class's initializer throws, which a local call would throw too.
            throw new InvocationTargetException(initializerFailed);
        }
    }

    static @Nullable Object boxResult(Boxer boxer, Operation operation, @Nullable Object result) {
        JavaType declared = operation.resultFor(result);
        if (result != null && operation.returnsReadOnlyWindow()) {
            return readOnlyWindow(boxer, result, declared);
        }
        if (result instanceof Buffer
                && Buffer.class.isAssignableFrom(operation.executable().getDeclaringClass())
                && boxer.keepsBuffers()) {
            return boxer.export(result, declared);
        }
        return boxer.copy(result, declared, operation.isResultByValue() ? Copying.BY_VALUE : Copying.NONE);
    }

    /** A map's entries leave their set in many ways, of which none may lead to {@code setValue}. */
    @SuppressWarnings("unchecked") // Nothing is put into the set.
    private static @Nullable Object readOnlyWindow(Boxer any, Object window, JavaType declared) {
        Boxer boxer = any.kindOf(window) == Kind.REFERENCE ? any.showing(Boxer.Reach.READING) : any;
        if (!(window instanceof Set && declared.element().raw() == Map.Entry.class)) {
            return boxer.box(window, declared);
        }
        Map<Object, Object> map = new AbstractMap<>() {
            @Override
            public Set<Entry<Object, Object>> entrySet() {
                return (Set<Entry<Object, Object>>) window;
            }
        };
        return boxer.box(Collections.unmodifiableMap(map).entrySet(), declared);
    }

    static @Nullable Object[] arguments(
            ServedCall served, Object target, Operation operation, List<?> nodes, Unboxer unboxer) {
        List<JavaType> types = operation.parameters();
        if (nodes.size() != types.size()) {
            throw new RefusedException(operation + " takes " + types.size() + " arguments, not " + nodes.size());
        }
        @Nullable Object[] arguments = new Object[types.size()];
        for (int i = 0; i < arguments.length; i++) {
            try {
                arguments[i] = unboxer.unboxCopy(
                        nodes.get(i), types.get(i), operation.isByValue(i) ? Copying.BY_VALUE : Copying.NONE);
            } catch (RuntimeException e) {
                throw CallFailures.refusal("argument " + (i + 1), e, false);
            }
        }
        String stoodIn = unboxer.stoodInFor();
        if (stoodIn != null && contents(target).anyMatch(item -> isOfClass(item, stoodIn))) {
            throw Unboxer.unknown(stoodIn);
        }
        if (served.context.marshaller().isPeerUntyped()) {
            UntypedKeys.resolve(target, operation, nodes, arguments);
        }
        return arguments;
    }

    /** A collection that holds the real thing would wrongly find that a stand-in is not in it. */
    private static Stream<?> contents(Object target) {
        if (target instanceof Map<?, ?> map) {
            return Stream.concat(map.keySet().stream(), map.values().stream());
        }
        return target instanceof Collection<?> collection ? collection.stream() : Stream.empty();
    }

    private static boolean isOfClass(@Nullable Object item, String name) {
        Class<?> type =
                item instanceof Enum<?> constant ? constant.getDeclaringClass() : item == null ? null : item.getClass();
        return type != null && type.getName().equals(name);
    }

    static @Nullable Object invokeInterruptibly(
            IncomingCall call, Executable invocable, Object target, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        Thread thread = Thread.currentThread();
        AtomicBoolean interrupted = new AtomicBoolean();
        call.onCancel(() -> {
            interrupted.set(true);
            thread.interrupt();
        });
        try {
            return call(invocable, target, arguments);
        } finally {
            call.onCancel(null);
            if (interrupted.get()) {
                // That interrupt was for this call alone.
                Thread.interrupted();
            }
        }
    }
}
