package dev.yonder.env;

import dev.yonder.concurrent.Deadline;
import dev.yonder.wire.Dialect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A server's resources by name, and the roots that they run on. It is filled before any client sees it. */
final class Catalog {
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final List<Root> roots = new ArrayList<>();

    /** What a name stands for. Except for {@link #root} and {@link #descriptor}, it is used on its root's thread. */
    interface Entry {
        Root root();

        Map<String, @Nullable Object> descriptor();

        /** Returns the resource, if this client may use it now. */
        Hosted usedBy(Guest guest);

        /** Forgets a client that has gone. */
        void leave(Guest guest);
    }

    void fill(Map<String, Resource> resources, Map<String, OnDemand.Recipe> recipes, Dialect dialect) {
        Family family;
        try {
            family = new Family(resources, recipes.keySet());
        } catch (RuntimeException e) {
            // No root has taken them over yet. One may be there under two names.
            Set<Resource> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
            resources.values().stream().filter(distinct::add).forEach(Hosted::closeLogged);
            throw e;
        }
        IdentityHashMap<Resource, Root> rootOf = new IdentityHashMap<>();
        for (List<Resource> linked : family.groups()) {
            Root root = newRoot(family.nameOf(linked.get(0)));
            linked.forEach(resource -> rootOf.put(resource, root));
        }
        resources
                .values()
                .forEach(resource ->
                        Objects.requireNonNull(rootOf.get(resource)).atClose(() -> Hosted.closeLogged(resource)));
        family.byName().forEach((name, resource) -> {
            Root root = Objects.requireNonNull(rootOf.get(resource));
            entries.put(name, root.compute(() -> root.add(name, resource, family.linksOf(resource), dialect)));
        });
        recipes.forEach((name, recipe) -> entries.put(name, new OnDemand(name, recipe, newRoot(name), dialect)));
    }

    Map<String, Entry> entries() {
        return entries;
    }

    void close(Duration grace) {
        roots.forEach(Root::stop);
        Deadline deadline = Deadline.after(grace);
        roots.forEach(root -> root.awaitEnd(deadline));
    }

    private Root newRoot(String name) {
        Root root = new Root(name);
        roots.add(root);
        return root;
    }
}
