package dev.yonder.env.server;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.env.RemoteFailure;
import dev.yonder.env.Resource;
import dev.yonder.env.protocol.PythonErrors;
import dev.yonder.env.protocol.ResourceKind;
import dev.yonder.env.support.Closing;
import dev.yonder.protocol.Expect;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one client can name: the server's resources, and its own instances of those that are hosted per client. */
final class ClientResources {
    private final ResourceTable table;
    private final Hosting hosting;

    @GuardedBy("this")
    private final Map<String, OnDemandResource> own = new LinkedHashMap<>();

    /** The thread of all that is this client's own. It starts when it is first needed. */
    @GuardedBy("this")
    private @Nullable ResourceGroup group;

    @GuardedBy("this")
    private boolean closed;

    ClientResources(ResourceTable table, Hosting hosting) {
        this.table = table;
        this.hosting = hosting;
    }

    ResourceTable.Entry find(String name, String what) {
        ResourceTable.Entry entry = hosting.perClient().containsKey(name)
                ? own().get(name)
                : table.entries().get(name);
        if (entry == null) {
            throw PythonErrors.noSuch(what, name);
        }
        return entry;
    }

    boolean allowsSharedEpisodes() {
        return hosting.allowsSharedEpisodes();
    }

    Map<String, ResourceTable.Entry> shared() {
        return table.entries();
    }

    /** Returns an entry for each name that is hosted per client. Nothing is built until it is opened. */
    synchronized Map<String, OnDemandResource> own() {
        if (own.isEmpty()) {
            hosting.perClient()
                    .forEach((name, factory) -> own.put(
                            name,
                            new OnDemandResource(
                                    name,
                                    new OnDemandResource.Recipe(factory, Duration.ZERO),
                                    group(),
                                    table.dialect())));
        }
        return own;
    }

    /** Returns a session for the env of this name, or for the only one if the name is null. */
    GymSession gym(@Nullable Object wanted, ClientSession client) {
        String name = wanted == null ? onlyEnv() : Expect.string(wanted);
        Supplier<? extends Resource> factory = hosting.perClient().get(name);
        if (factory == null) {
            return new GymSession(hosting, name, new Leases.Claimed(client.use(name, "environment"), client));
        }
        GymSession session =
                new GymSession(hosting, name, new Leases.Built(group(), name, factory, hosting.maxCopies()));
        session.group().atClose(() -> Closing.closeLogged(session::close));
        return session;
    }

    /** Closes the client's own instances, after the calls that are queued for them. */
    synchronized void close() {
        closed = true;
        if (group != null) {
            group.stop();
        }
    }

    private synchronized ResourceGroup group() {
        if (closed) {
            throw new RemoteFailure("ConnectionError", "the connection has ended");
        } else if (group == null) {
            group = table.newGroup("client");
        }
        return group;
    }

    private String onlyEnv() {
        Set<String> names = hosting.factoryNames();
        table.entries().forEach((name, entry) -> {
            if (entry instanceof HostedResource hosted && hosted.kind == ResourceKind.ENV) {
                names.add(name);
            }
        });
        if (names.size() != 1) {
            throw new RemoteFailure("ValueError", "the server hosts the envs " + names + "; choose one with resource=");
        }
        return names.iterator().next();
    }
}
