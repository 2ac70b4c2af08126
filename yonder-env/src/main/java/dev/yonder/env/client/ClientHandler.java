package dev.yonder.env.client;

import dev.yonder.api.RefusedException;
import dev.yonder.env.support.ResourceSpaces;
import dev.yonder.link.Handler;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Expect;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The client's handler, to which a server sends nothing but events and changed spaces. */
final class ClientHandler implements Handler {
    private final List<ClientSubscription<?>> open = new CopyOnWriteArrayList<>();
    private final Map<String, ResourceStub> stubs;

    ClientHandler(Map<String, ResourceStub> stubs) {
        this.stubs = stubs;
    }

    void add(ClientSubscription<?> subscription) {
        open.add(subscription);
    }

    boolean remove(ClientSubscription<?> subscription) {
        return open.remove(subscription);
    }

    boolean follows(String env) {
        return open.stream().anyMatch(subscription -> subscription.name().equals(env));
    }

    void end(String env, String reason) {
        List<ClientSubscription<?>> ending = open.stream()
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

    /** Takes changed spaces here and not in the caller, since they come only once and the caller may have timed out. */
    @Override
    public void onExtra(Object updates) {
        Expect.object(updates).forEach((name, update) -> {
            ResourceStub stub = stubs.get(name);
            if (stub != null) {
                stub.update(ResourceSpaces.fromWire(update));
            }
        });
    }

    @Override
    public @Nullable Work onEvent(String resource, List<?> payload) {
        for (ClientSubscription<?> subscription : open) {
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
