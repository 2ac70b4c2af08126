package dev.yonder.objects.session;

import dev.yonder.api.NotRunException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Traits;
import dev.yonder.objects.proxy.Proxies;
import dev.yonder.objects.proxy.Stub;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is behind the root of a reconnecting connection. It chooses the connection before a call, never after it. */
final class ReconnectingRoot implements Stub.Switch {
    private final Redialler redialler;
    private final Type type;
    private final @Nullable Duration timeout;
    private volatile @Nullable Current current;

    private record Current(ObjectConnection connection, Object proxy, Stub stub) {}

    ReconnectingRoot(Redialler redialler, Type type, @Nullable Duration timeout) {
        this.redialler = redialler;
        this.type = type;
        this.timeout = timeout;
    }

    Object newProxy() {
        return stub().newProxy(this);
    }

    @Override
    public Object withTimeout(Duration limit) {
        return new ReconnectingRoot(redialler, type, limit).newProxy();
    }

    @Override
    public Stub stub() {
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
            return known.stub.describe();
        } else if (takesNothing && method.getName().equals("hashCode") && !traits.hasHashCode()) {
            return System.identityHashCode(redialler);
        } else if (traits.equalsOwner() == null && isEquals(method)) {
            Object other = Objects.requireNonNull(arguments)[0];
            return other != null
                    && Stub.handlerOf(other) instanceof ReconnectingRoot root
                    && root.redialler == redialler;
        }
        if (isUsable(known)) {
            return call(known, method, arguments);
        }
        Deadline deadline = redialler.deadline(timeout);
        Current renewed;
        try {
            renewed = renew(deadline);
        } catch (YonderException e) {
            throw CallFailures.asDeclared(CallFailures.in(method.getName(), e), method);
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
            return !(root.proxy instanceof RemoteObject)
                    ? root.stub.invoke(root.proxy, method, arguments)
                    : callDynamic(root.proxy, method, arguments);
        } catch (Throwable thrown) {
            throw CallFailures.<RuntimeException>rethrow(thrown);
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
