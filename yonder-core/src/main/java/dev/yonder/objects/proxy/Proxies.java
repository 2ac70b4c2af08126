package dev.yonder.objects.proxy;

import dev.yonder.api.RemoteObject;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.call.OneWayCalls;
import dev.yonder.objects.call.Unflushed;
import dev.yonder.objects.immutable.ValueClass;
import dev.yonder.objects.model.Frozen;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import java.lang.reflect.InvocationHandler;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What can be done to a proxy from outside. The facade's methods of the same names describe it. */
@SuppressWarnings("unchecked") // Each result has the type of the proxy that it is made from.
public final class Proxies {
    private Proxies() {}

    public static boolean isProxy(@Nullable Object object) {
        InvocationHandler handler = object == null ? null : Stub.handlerOf(object);
        return handler instanceof Stub || handler instanceof Stub.Switch;
    }

    /** Does now the part of making the first proxy of {@code type} that needs no peer. */
    public static void prepare(Class<?> type) {
        ProxyTypes.canExtend(type);
    }

    public static RemoteObject dynamic(Object proxy) {
        Stub stub = stub(proxy);
        return stub.factory.dynamic(stub.target);
    }

    /** Returns a proxy of {@code type} alone, which leaves the object's real class uninitialized in this process. */
    public static <T> T asDeclared(RemoteObject object, Class<T> type) {
        Stub stub = stub(object);
        return type.cast(
                type == RemoteObject.class ? object : stub.factory.declaredProxy(stub.target, JavaType.erased(type)));
    }

    /** Returns the typed proxy of a connection's root. */
    public static Object asRoot(RemoteObject root, JavaType type) {
        Stub stub = stub(root);
        return type.raw() == RemoteObject.class ? root : stub.factory.rootProxy(stub.target, type);
    }

    public static void release(Object proxy) {
        if (isCopy(proxy)) {
            return;
        }
        Import target = stub(proxy).target;
        target.table.release(target);
    }

    public static <T> T snapshot(T proxy) {
        return isCopy(proxy) ? proxy : (T) Objects.requireNonNull(stub(proxy).snapshot());
    }

    public static <T> T withTimeout(T proxy, Duration timeout) {
        if (Stub.handlerOf(proxy) instanceof Stub.Switch root) {
            return (T) root.withTimeout(timeout);
        }
        Stub stub = stub(proxy);
        if (stub.oneWay != null) {
            throw new IllegalArgumentException(
                    "Set the timeout first: Yonder.oneWay(Yonder.withTimeout(proxy, timeout))");
        }
        Callee limited = new Callee(stub.callee.pipeline(), stub.target, timeout);
        return (T) new Stub(stub.factory, limited, stub.binding, null).newProxy();
    }

    public static <T> T oneWay(T proxy) {
        Stub stub = stub(proxy);
        if (stub.binding == null) {
            throw new IllegalArgumentException("One-way calls need a typed proxy; see RemoteObject.as");
        }
        OneWayCalls calls = new OneWayCalls(stub.callee);
        Unflushed.add(calls, stub.factory.closeGrace);
        return (T) new Stub(stub.factory, stub.callee, stub.binding, calls).newProxy();
    }

    public static void flush(Object proxy) {
        OneWayCalls calls = stub(proxy).oneWay;
        if (calls == null) {
            throw new IllegalArgumentException("Only a proxy from Yonder.oneWay can be flushed");
        }
        calls.flush();
    }

    public static <T, R> @Nullable R chain(T proxy, Function<T, R> calls) {
        return (R) CallChain.run(stub(proxy), proxy, calls);
    }

    public static <E> Iterator<E> readAhead(Iterator<E> iterator) {
        Stub stub = Stub.of(iterator);
        return stub == null ? iterator : (Iterator<E>) ReadAhead.ofIterator(stub);
    }

    /** Takes over {@code entries} as a map that crosses as a copy, and unlike {@code Map.of} keeps order and nulls. */
    public static <K, V> Map<K, V> frozen(Map<K, V> entries) {
        return Frozen.map(entries, /* refusesNull= */ false);
    }

    /** Whether it is a value that one peer may get as a proxy and another as a copy, so that code cannot know which. */
    private static boolean isCopy(Object object) {
        return !isProxy(object)
                && (object instanceof Record || object instanceof Enum || ValueClass.of(object.getClass()) != null);
    }

    private static Stub stub(Object proxy) {
        Stub stub = Stub.of(proxy);
        if (stub == null) {
            throw new IllegalArgumentException("A " + proxy.getClass().getName() + " is not a proxy");
        }
        return stub;
    }
}
