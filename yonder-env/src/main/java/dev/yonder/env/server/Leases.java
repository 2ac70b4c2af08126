package dev.yonder.env.server;

import dev.yonder.env.BaseEnv;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.Resource;
import dev.yonder.env.protocol.PythonErrors;
import dev.yonder.env.support.Closing;
import java.util.Objects;
import java.util.function.Supplier;

/** The two ways in which a {@link GymSession} gets envs to itself. */
final class Leases {
    private Leases() {}

    /** New instances of an env that is hosted per client. */
    record Built(ResourceGroup group, String name, Supplier<? extends Resource> factory, int limit)
            implements GymSession.Lease {
        @Override
        public BaseEnv<?> take() {
            Resource resource = Objects.requireNonNull(factory.get(), "the factory returned null");
            if (resource instanceof BaseEnv<?> env) {
                return env;
            }
            Closing.closeLogged(resource);
            throw PythonErrors.noSuch("environment", name);
        }

        @Override
        public BaseEnv<?> asDriven(BaseEnv<?> env) {
            return env;
        }

        @Override
        public void beforeOwnMethod() {}
    }

    /** The claim on an env that all clients can reach. */
    record Claimed(ResourceTable.Entry entry, ClientSession client) implements GymSession.Lease {
        @Override
        public ResourceGroup group() {
            return entry.group();
        }

        @Override
        public int limit() {
            return 1;
        }

        @Override
        public BaseEnv<?> take() {
            if (entry instanceof OnDemandResource onDemand) {
                onDemand.open(client);
            }
            HostedResource hosted = entry.usedBy(client);
            if (!(hosted.resource instanceof BaseEnv<?> env)) {
                throw PythonErrors.noSuch("environment", hosted.name);
            }
            hosted.occupancy.claim(client.link());
            return env;
        }

        @Override
        public BaseEnv<?> asDriven(BaseEnv<?> env) {
            HostedResource hosted = entry.usedBy(client);
            Runnable release = () -> entry.forget(client);
            return env instanceof BatchEnv
                    ? new ClaimedEnv.Batched(hosted, release)
                    : new ClaimedEnv.Single(hosted, release);
        }

        @Override
        public void beforeOwnMethod() {
            entry.group().detachEvents(null);
        }
    }
}
