package dev.yonder.env.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.env.BaseEnv;
import dev.yonder.env.Node;
import dev.yonder.env.Resource;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows the links from hosted resources to worlds and nodes: it names them, and finds which belong together. */
final class ResourceGraph {
    private final Map<String, Resource> byName = new LinkedHashMap<>();
    private final IdentityHashMap<Resource, String> names = new IdentityHashMap<>();
    private final IdentityHashMap<Resource, Map<String, @Nullable Object>> links = new IdentityHashMap<>();

    /** A union-find forest: following the parents of linked resources ends at the same representative. */
    private final IdentityHashMap<Resource, Resource> parents = new IdentityHashMap<>();

    private final Set<String> reserved;

    ResourceGraph(Map<String, Resource> hosted, Set<String> reserved) {
        this.reserved = reserved;
        hosted.forEach((name, resource) -> {
            if (names.put(resource, name) != null) {
                throw new IllegalArgumentException("'" + name + "' is already hosted under another name");
            }
        });
        hosted.forEach(this::explore);
    }

    Map<String, Resource> byName() {
        return byName;
    }

    String nameOf(Resource resource) {
        return Objects.requireNonNull(names.get(resource));
    }

    /** Returns the descriptor's entries that name other resources. */
    Map<String, @Nullable Object> linksOf(Resource resource) {
        return Objects.requireNonNull(links.get(resource));
    }

    Collection<List<Resource>> groups() {
        return byName.values().stream()
                .collect(Collectors.groupingBy(resource -> nameOf(representativeOf(resource))))
                .values();
    }

    private void explore(String name, Resource resource) {
        if (reserved.contains(name) || byName.put(name, resource) != null) {
            throw new IllegalArgumentException("two resources would be named '" + name + "'; rename one");
        }
        Map<String, @Nullable Object> own = new LinkedHashMap<>();
        links.put(resource, own);
        if (resource instanceof BaseEnv<?> env && (env.world() != null || env.node() != null)) {
            own.put("world", link(resource, "world", env.world()));
            own.put("node", link(resource, "node", env.node()));
        } else if (resource instanceof Node node) {
            own.put("world", link(resource, "world", node.world()));
            Map<String, @Nullable String> children = new LinkedHashMap<>();
            for (Node child : node.children()) {
                children.put(child.name(), link(resource, quote(child.name()), child));
            }
            own.put("children", children);
        }
    }

    private @Nullable String link(Resource from, String step, @Nullable Resource to) {
        if (to == null) {
            return null;
        }
        if (names.putIfAbsent(to, nameOf(from) + "/" + step) == null) {
            explore(nameOf(to), to);
        }
        if (!nameOf(representativeOf(to)).equals(nameOf(representativeOf(from)))) {
            parents.put(representativeOf(to), representativeOf(from));
        }
        return nameOf(to);
    }

    private Resource representativeOf(Resource resource) {
        Resource parent = parents.get(resource);
        return parent == null ? resource : representativeOf(parent);
    }

    /** Encodes as Python's {@code urllib.parse.quote}, so that both servers give a child the same name. */
    private static String quote(String name) {
        return URLEncoder.encode(name, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }
}
