package dev.yonder.env.server;

import dev.yonder.env.Resource;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What a server is to host, by name.
 *
 * @param maxCopies how many instances of an env that is hosted per client one client may have
 */
public record Hosting(
        Map<String, Resource> shared,
        Map<String, OnDemandResource.Recipe> onDemand,
        Map<String, Supplier<? extends Resource>> perClient,
        int maxCopies,
        boolean allowsOwnMethods,
        boolean allowsSharedEpisodes) {
    /** Returns the names that stand for something that is not built yet. */
    Set<String> factoryNames() {
        Set<String> names = new LinkedHashSet<>(onDemand.keySet());
        names.addAll(perClient.keySet());
        return names;
    }
}
