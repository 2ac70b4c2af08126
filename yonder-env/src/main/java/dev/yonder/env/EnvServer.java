package dev.yonder.env;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.link.LinkGroup;
import dev.yonder.link.LinkOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Hosted resources, and the addresses on which they are served. The program stays up until it is closed. */
public final class EnvServer implements AutoCloseable {
    private final LinkOptions options;
    private final Catalog catalog;
    private final String address;

    /** One for each address; empty once closed. */
    @GuardedBy("groups")
    private final List<LinkGroup> groups = new ArrayList<>();

    EnvServer(
            String address,
            LinkOptions options,
            Map<String, Resource> resources,
            Map<String, OnDemand.Recipe> recipes) {
        this.options = options;
        this.catalog = new Catalog();
        try {
            catalog.fill(resources, recipes, options.stock());
            this.address = bind(address);
        } catch (RuntimeException | Error e) {
            catalog.close(options.closeGrace());
            throw e;
        }
    }

    /** Returns the first address as bound, with the port that was picked for port 0. */
    public String address() {
        return address;
    }

    /** Serves the same resources on one more address, and returns it as bound. */
    public String listen(String another) {
        synchronized (groups) {
            if (groups.isEmpty()) {
                throw new IllegalStateException("the server is closed");
            }
            return bind(another);
        }
    }

    /** Lets running calls finish within the grace period, ends every connection, and closes each resource. */
    @Override
    public void close() {
        List<LinkGroup> closing;
        synchronized (groups) {
            closing = List.copyOf(groups);
            groups.clear();
        }
        AtomicInteger left = new AtomicInteger(closing.size());
        for (LinkGroup group : closing) {
            group.close(() -> {
                if (left.decrementAndGet() == 0) {
                    catalog.close(options.closeGrace());
                }
            });
        }
    }

    @Override
    public String toString() {
        return "EnvServer on " + address;
    }

    private String bind(String wanted) {
        LinkGroup group = new LinkGroup(options);
        String bound = group.listen(wanted, link -> new Guest(catalog, link));
        synchronized (groups) {
            groups.add(group);
        }
        return bound;
    }
}
