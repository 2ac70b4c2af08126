package dev.yonder.objects;

import dev.yonder.api.Call;
import dev.yonder.api.YonderException;
import dev.yonder.objects.types.Operation;
import dev.yonder.observe.Watch;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Request;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows a session's calls to its endpoint's interceptors. */
final class Interception {
    private Interception() {}

    static Watch outgoing(Session session, Call.Kind kind, String name, Map<String, String> metadata) {
        // The name of a type may be the peer's.
        Watch watch = new Watch(session.connection, /* incoming= */ false, kind, PeerText.printable(name), metadata);
        watch.begin(session.endpoint.observer);
        return watch;
    }

    /** Null for a request that holds several calls, each of which goes through {@link #step}. */
    static @Nullable Watch incoming(ServedCall served) throws InvocationTargetException {
        String name = served.toString();
        if (name.equals(Requests.BATCH) || name.equals(Requests.CHAIN)) {
            return null;
        }
        Request request = served.call().request();
        Export target =
                name.startsWith("@") && request.resource() instanceof Long id ? served.session.exports.find(id) : null;
        return incoming(
                served,
                served.call().isBlocking() ? Call.Kind.BLOCKING : Call.Kind.ASYNC,
                target == null ? name : target.exposure.view().name() + "." + name);
    }

    /** Runs one call of a batch or a chain, so that neither is a way round an interceptor that refuses it. */
    static @Nullable Object step(ServedCall served, Object target, Operation operation, List<?> arguments)
            throws ReflectiveOperationException {
        if (!served.session.endpoint.observer.isOn()) {
            return Invocation.invoke(served, target, operation, arguments, false);
        }
        Call.Kind kind = served.toString().equals(Requests.CHAIN) ? Call.Kind.CHAIN : Call.Kind.ONE_WAY;
        Watch watch;
        try {
            watch = incoming(served, kind, operation.label());
        } catch (YonderException e) {
            // Only this step is turned down, whatever the exception says of the whole request.
            throw Exceptions.refusal("an interceptor", e, false);
        }
        Throwable failure = null;
        try {
            return Invocation.invoke(served, target, operation, arguments, false);
        } catch (Throwable thrown) {
            failure = thrown instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : thrown;
            throw thrown;
        } finally {
            watch.finish(failure);
        }
    }

    private static Watch incoming(ServedCall served, Call.Kind kind, String name) throws InvocationTargetException {
        Map<String, String> metadata = served.call().request().metadata();
        Watch watch = new Watch(served.session.connection, /* incoming= */ true, kind, name, metadata);
        try {
            watch.begin(served.session.endpoint.observer);
            return watch;
        } catch (YonderException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InvocationTargetException(e);
        }
    }
}
