package dev.yonder.env;

import dev.yonder.api.RefusedException;
import dev.yonder.link.Handler;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Expect;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The client's handler, to which a server sends nothing but events and changed spaces. */
final class Subscriptions implements Handler {
    private final List<Subscription<?>> open = new CopyOnWriteArrayList<>();
    private final Map<String, Handle> handles;

    Subscriptions(Map<String, Handle> handles) {
        this.handles = handles;
    }

    void add(Subscription<?> subscription) {
        open.add(subscription);
    }

    boolean remove(Subscription<?> subscription) {
        return open.remove(subscription);
    }

    boolean follows(String env) {
        return open.stream().anyMatch(subscription -> subscription.name().equals(env));
    }

    void end(String env, String reason) {
        List<Subscription<?>> ending = open.stream()
                .filter(subscription -> subscription.name().equals(env))
                .toList();
        open.removeAll(ending);
        ending.forEach(subscription -> subscription.end(reason));
    }

    @Override
    public @Nullable Work onRequest(IncomingCall call) {
        call.reject(new RefusedException("a client hosts nothing"));
        return null;
    }

    /** A server tells of a change once, perhaps with a result that comes too late for its caller. */
    @Override
    public void onExtra(Object updates) {
        Expect.object(updates).forEach((name, update) -> {
            Handle handle = handles.get(name);
            if (handle != null) {
                handle.update(Spaces.fromWire(update));
            }
        });
    }

    @Override
    public @Nullable Work onEvent(String resource, List<?> payload) {
        for (Subscription<?> subscription : open) {
            if (subscription.name().equals(resource)) {
                subscription.offer(payload);
            }
        }
        return null;
    }

    @Override
    public void onClose(String reason) {
        open.forEach(subscription -> end(subscription.name(), "the connection has ended: " + reason));
    }
}
