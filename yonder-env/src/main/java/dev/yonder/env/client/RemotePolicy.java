package dev.yonder.env.client;

import dev.yonder.env.Policy;
import dev.yonder.env.Reset;
import dev.yonder.env.support.PeerValues;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The proxy of a policy. */
final class RemotePolicy<O, A> extends RemoteResource implements Policy<O, A> {
    RemotePolicy(ResourceStub stub) {
        super(stub);
    }

    @Override
    public Space observationSpace() {
        return required(stub.spaces().observation(), "observation");
    }

    @Override
    public Space actionSpace() {
        return required(stub.spaces().action(), "action");
    }

    @Override
    public void reset(@Nullable Object context, O observation, Reset reset) {
        stub.call("reset", keywords(reset), context, observation);
    }

    @Override
    public A action() {
        return PeerValues.declared(stub.fetch("get_action"));
    }

    @Override
    public void observeTransition(A action, O observation, double dt) {
        stub.call("observe_transition", Map.of(), action, observation, time(dt));
    }

    @Override
    public Object visualizeAction(Object image, O observation, A action) {
        return Expect.as(Object.class, stub.fetch("visualize_action", image, observation, action));
    }

    @Override
    public @Nullable Integer batchSize() {
        return stub.batchSize();
    }

    @Override
    public Map<String, ?> metadata() {
        return stub.metadata();
    }
}
