package dev.yonder.env;

import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The proxy of a policy. */
final class RemotePolicy<O, A> extends RemoteResource implements Policy<O, A> {
    RemotePolicy(Handle handle) {
        super(handle);
    }

    @Override
    public Space observationSpace() {
        return required(handle.spaces().observation(), "observation");
    }

    @Override
    public Space actionSpace() {
        return required(handle.spaces().action(), "action");
    }

    @Override
    public void reset(@Nullable Object context, O observation, Reset reset) {
        handle.call("reset", keywords(reset), context, observation);
    }

    @Override
    public A action() {
        return Values.declared(handle.fetch("get_action"));
    }

    @Override
    public void observeTransition(A action, O observation, double dt) {
        handle.call("observe_transition", Map.of(), action, observation, time(dt));
    }

    @Override
    public Object visualizeAction(Object image, O observation, A action) {
        return Expect.as(Object.class, handle.fetch("visualize_action", image, observation, action));
    }

    @Override
    public @Nullable Integer batchSize() {
        return handle.batchSize();
    }

    @Override
    public Map<String, ?> metadata() {
        return handle.metadata();
    }
}
