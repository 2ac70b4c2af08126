package dev.yonder.env.server;

import dev.yonder.concurrent.Deadline;
import dev.yonder.dispatch.DedicatedThread;
import dev.yonder.env.Resource;
import dev.yonder.env.protocol.ResourceKind;
import dev.yonder.env.support.ResourceSpaces;
import dev.yonder.wire.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Some linked resources and their one thread, which runs their calls in arrival order, whichever client made them. */
final class ResourceGroup {
    final DedicatedThread thread;

    /** Rises with each change of a member's spaces. It is written after the member's, so a reader misses none. */
    private volatile long version;

    // Only the group's thread uses the fields below.
    private final List<HostedResource> members = new ArrayList<>();
    private final List<EventPublisher> publishers = new ArrayList<>();
    private final List<Runnable> closers = new ArrayList<>();

    ResourceGroup(String name) {
        thread = DedicatedThread.start(body -> {
            Thread named = new Thread(body, "yonder-env-" + name);
            named.setDaemon(true);
            return named;
        });
    }

    /** Runs {@code work} on the group's thread and waits for it. It must be called from another thread. */
    <T> T compute(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, thread).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Has {@code closer} run when the group stops. Closers run in the reverse order of their addition. */
    void atClose(Runnable closer) {
        thread.execute(() -> closers.add(0, closer));
    }

    /** Ends the group's thread after the calls that are queued. */
    void stop() {
        thread.execute(() -> {
            closers.forEach(Runnable::run);
            closers.clear();
        });
        thread.stop();
    }

    /**
     * Waits for the thread to end. A call that outlasts the deadline is interrupted, and its resource is closed when it
     * returns.
     */
    void awaitEnd(Deadline deadline) {
        if (thread.thread() == Thread.currentThread()) {
            return;
        }
        try {
            TimeUnit.NANOSECONDS.timedJoin(thread.thread(), deadline.remainingNanos());
            thread.thread().interrupt();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    long version() {
        return version;
    }

    HostedResource add(String name, Resource resource, Map<String, @Nullable Object> links, Dialect dialect) {
        HostedResource hosted = new HostedResource(name, resource, links, this, dialect);
        members.add(hosted);
        if (hosted.kind == ResourceKind.ENV) {
            publishers.add(hosted.publisher);
        }
        return hosted;
    }

    void remove(HostedResource hosted) {
        members.remove(hosted);
        publishers.remove(hosted.publisher);
    }

    /** Must be called before a member runs, since the member may then overwrite the arrays of an unsent event. */
    void detachEvents(@Nullable EventPublisher superseded) {
        for (EventPublisher publisher : publishers) {
            publisher.detach(publisher == superseded);
        }
    }

    void checkSpaces() {
        for (HostedResource member : members) {
            ResourceSpaces now = member.readSpaces(version + 1);
            if (!now.sameAs(member.spaces)) {
                member.spaces = now;
                version = now.version();
            }
        }
    }

    Map<String, Object> updatesSince(long known) {
        Map<String, Object> updates = new LinkedHashMap<>();
        for (HostedResource member : members) {
            if (member.spaces.version() > known) {
                updates.put(member.name, member.spaces.toWire());
            }
        }
        return updates;
    }
}
