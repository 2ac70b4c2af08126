package dev.yonder.env.server;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.env.EnvServer;
import dev.yonder.link.LinkGroup;
import dev.yonder.link.LinkOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves one table of resources on any number of addresses. */
public final class ResourceServer implements EnvServer {
    private final LinkOptions options;
    private final Hosting hosting;
    private final ResourceTable table;
    private final String address;

    /** One for each address; empty once closed. */
    @GuardedBy("groups")
    private final List<LinkGroup> groups = new ArrayList<>();

    public ResourceServer(String address, LinkOptions options, Hosting hosting) {
        this.options = options;
        this.hosting = hosting;
        this.table = new ResourceTable(options.stock());
        try {
            table.fill(hosting);
            this.address = bind(address);
        } catch (RuntimeException | Error e) {
            table.close(options.closeGrace());
            throw e;
        }
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public String listen(String another) {
        synchronized (groups) {
            if (groups.isEmpty()) {
                throw new IllegalStateException("the server is closed");
            }
            return bind(another);
        }
    }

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
                    table.close(options.closeGrace());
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
        String bound = group.listen(wanted, link -> new ClientSession(new ClientResources(table, hosting), link));
        synchronized (groups) {
            groups.add(group);
        }
        return bound;
    }
}
