package dev.yonder.env.server;

import dev.yonder.concurrent.Deadline;
import dev.yonder.env.Resource;
import dev.yonder.env.support.Closing;
import dev.yonder.wire.Dialect;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A server's resources by name, and the groups that they run on. It is filled before any client sees it. */
final class ResourceTable {
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    /** The groups that have not stopped, with those of single clients. */
    private final Set<ResourceGroup> groups = ConcurrentHashMap.newKeySet();

    private final Dialect dialect;

    /** What a name stands for. Except for {@link #group} and {@link #descriptor}, it is used on its group's thread. */
    interface Entry {
        ResourceGroup group();

        Map<String, @Nullable Object> descriptor();

        /** Returns the resource, if this client may use it now. */
        HostedResource usedBy(ClientSession client);

        /** Forgets a client that has gone. */
        void forget(ClientSession client);
    }

    ResourceTable(Dialect dialect) {
        this.dialect = dialect;
    }

    void fill(Hosting hosting) {
        Map<String, Resource> resources = hosting.shared();
        ResourceGraph graph;
        try {
            graph = new ResourceGraph(resources, hosting.factoryNames());
        } catch (RuntimeException e) {
            // No group will close them, since there is none yet. A resource under two names is closed once.
            Set<Resource> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
            resources.values().stream().filter(distinct::add).forEach(Closing::closeLogged);
            throw e;
        }
        IdentityHashMap<Resource, ResourceGroup> groupOf = new IdentityHashMap<>();
        for (List<Resource> linked : graph.groups()) {
            ResourceGroup group = newGroup(graph.nameOf(linked.get(0)));
            linked.forEach(resource -> groupOf.put(resource, group));
        }
        resources
                .values()
                .forEach(resource ->
                        Objects.requireNonNull(groupOf.get(resource)).atClose(() -> Closing.closeLogged(resource)));
        graph.byName().forEach((name, resource) -> {
            ResourceGroup group = Objects.requireNonNull(groupOf.get(resource));
            entries.put(name, group.compute(() -> group.add(name, resource, graph.linksOf(resource), dialect)));
        });
        hosting.onDemand()
                .forEach((name, recipe) ->
                        entries.put(name, new OnDemandResource(name, recipe, newGroup(name), dialect)));
    }

    Map<String, Entry> entries() {
        return entries;
    }

    void close(Duration grace) {
        List<ResourceGroup> running = List.copyOf(groups);
        running.forEach(ResourceGroup::stop);
        Deadline deadline = Deadline.after(grace);
        running.forEach(group -> group.awaitEnd(deadline));
    }

    Dialect dialect() {
        return dialect;
    }

    ResourceGroup newGroup(String name) {
        ResourceGroup group = new ResourceGroup(name);
        groups.add(group);
        group.atClose(() -> groups.remove(group));
        return group;
    }
}
