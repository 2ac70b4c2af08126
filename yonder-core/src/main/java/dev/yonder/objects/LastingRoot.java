package dev.yonder.objects;

import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.objects.subclass.SubclassProxy;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is behind the root of a reconnecting connection. It chooses the connection before a call, never after it. */
final class LastingRoot implements InvocationHandler {
    private final Redialler redialler;
    private final Type type;
    private final @Nullable Duration timeout;
    private volatile @Nullable Current current;

    private record Current(ObjectConnection connection, Object proxy, Stub stub) {}

    LastingRoot(Redialler redialler, Type type, @Nullable Duration timeout) {
        this.redialler = redialler;
        this.type = type;
        this.timeout = timeout;
    }

    Object newProxy() {
        Stub stub = stub();
        if (stub.binding == null) {
            return SubclassProxy.of(RemoteObject.class).instantiate(this, List.of());
        }
        if (stub.binding.carriesFields()) {
            throw new RefusedException("a proxy of " + type.getTypeName() + " holds copies of final fields, which would"
                    + " be wrong after a restart; declare an interface for a root that reconnects");
        }
        return stub.binding.newProxy(stub, this);
    }

    Object withTimeout(Duration limit) {
        return new LastingRoot(redialler, type, limit).newProxy();
    }

    /** The stub of the root on a connection that takes calls, which it may wait for. */
    Stub stub() {
        Current known = current;
        return (isUsable(known) ? Objects.requireNonNull(known) : renew(redialler.deadline(timeout))).stub;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        Current known = Objects.requireNonNull(current);
        Traits traits = known.stub.target.type.traits;
        boolean takesNothing = method.getParameterCount() == 0;
        if (takesNothing && method.getName().equals("toString")) {
            return Identity.text(known.stub);
        } else if (takesNothing && method.getName().equals("hashCode") && !traits.hasHashCode()) {
            return System.identityHashCode(redialler);
        } else if (traits.equalsOwner() == null && isEquals(method)) {
            Object other = Objects.requireNonNull(arguments)[0];
            return other != null && Stub.ownHandlerOf(other) instanceof LastingRoot root && root.redialler == redialler;
        }
        if (isUsable(known)) {
            return call(known, method, arguments);
        }
        Deadline deadline = redialler.deadline(timeout);
        Current renewed;
        try {
            renewed = renew(deadline);
        } catch (YonderException e) {
            throw Exceptions.asDeclared(Exceptions.in(method.getName(), e), method);
        }
        // The wait counts against the call's time.
        return deadline.compute(() -> call(renewed, method, arguments));
    }

    private static boolean isEquals(Method method) {
        return method.getName().equals("equals")
                && method.getParameterCount() == 1
                && method.getParameterTypes()[0] == Object.class;
    }

    private static boolean isUsable(@Nullable Current known) {
        return known != null && !known.connection.retired.isDone();
    }

    private static @Nullable Object call(Current root, Method method, @Nullable Object @Nullable [] arguments) {
        try {
            return root.stub.binding != null
                    ? root.stub.invoke(root.proxy, method, arguments)
                    : callDynamic(root.proxy, method, arguments);
        } catch (Throwable thrown) {
            throw Exceptions.<RuntimeException>rethrow(thrown);
        }
    }

    private static @Nullable Object callDynamic(Object object, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        try {
            return method.invoke(object, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** Fetching a root may be tried again, and says nothing of whether the user's call ran: that is not yet sent. */
    private Current renew(Deadline deadline) {
        Deadline giveUp = redialler.patience();
        while (true) {
            ObjectConnection connection = redialler.await(deadline, giveUp);
            try {
                Object root = deadline.compute(() -> connection.root(type));
                Object proxy = timeout == null ? root : Proxies.withTimeout(root, timeout);
                Current renewed = new Current(connection, proxy, Objects.requireNonNull(Stub.of(proxy)));
                current = renewed;
                return renewed;
            } catch (YonderException e) {
                if (redialler.isClosed() || !connection.retired.isDone() || giveUp.hasPassed()) {
                    throw neverRan(e);
                }
            }
        }
    }

    private static YonderException neverRan(YonderException e) {
        if (!e.mayHaveRun()) {
            return e;
        }
        String message = "the call never ran, since the root could not be fetched (" + e.getMessage() + ")";
        return e instanceof TimedOutException
                ? new TimedOutException(message, e, false)
                : new NotRunException(message, e.getCause());
    }
}
