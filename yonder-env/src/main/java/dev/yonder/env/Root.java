package dev.yonder.env;

import dev.yonder.concurrent.Deadline;
import dev.yonder.dispatch.DedicatedThread;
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
final class Root {
    final DedicatedThread thread;

    /** Rises with each change of a member's spaces, after that member shows it. */
    private volatile long version;

    // The rest belongs to the thread.
    private final List<Hosted> members = new ArrayList<>();
    private final List<Feed> feeds = new ArrayList<>();
    private final List<Runnable> closers = new ArrayList<>();

    Root(String name) {
        thread = DedicatedThread.start(body -> {
            Thread named = new Thread(body, "yonder-env-" + name);
            named.setDaemon(true);
            return named;
        });
    }

    /** Any other thread: runs {@code work} on this one, and waits for it. */
    <T> T compute(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, thread).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Any thread: has {@code closer} run last, and before those given earlier. */
    void atClose(Runnable closer) {
        thread.execute(() -> closers.add(0, closer));
    }

    /** Any thread: ends the thread after what is queued. */
    void stop() {
        thread.execute(() -> closers.forEach(Runnable::run));
        thread.stop();
    }

    /** Any thread. A call that outlasts the deadline is interrupted, and its resource closed when it returns. */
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

    /** Any thread. */
    long version() {
        return version;
    }

    Hosted add(String name, Resource resource, Map<String, @Nullable Object> links, Dialect dialect) {
        Hosted hosted = new Hosted(name, resource, links, this, dialect);
        members.add(hosted);
        if (hosted.kind == Kind.ENV) {
            feeds.add(hosted.feed);
        }
        return hosted;
    }

    void remove(Hosted hosted) {
        members.remove(hosted);
        feeds.remove(hosted.feed);
    }

    /** To be called before a member runs, since it may then reuse the arrays of results that are still unsent. */
    void settleFeeds(@Nullable Feed superseded) {
        for (Feed feed : feeds) {
            feed.settle(feed == superseded);
        }
    }

    void checkSpaces() {
        for (Hosted member : members) {
            Spaces now = Spaces.of(member.resource, version + 1);
            if (!now.sameAs(member.spaces)) {
                member.spaces = now;
                version = now.version();
            }
        }
    }

    Map<String, Object> updatesSince(long seen) {
        Map<String, Object> updates = new LinkedHashMap<>();
        for (Hosted member : members) {
            if (member.spaces.version() > seen) {
                updates.put(member.name, member.spaces.toWire());
            }
        }
        return updates;
    }
}
