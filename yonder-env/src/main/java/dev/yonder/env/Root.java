package dev.yonder.env;

import dev.yonder.link.Deadline;
import dev.yonder.link.Link;
import dev.yonder.link.PeerText;
import dev.yonder.link.Resident;
import dev.yonder.wire.Dialect;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one thread of some linked resources. It runs their calls in arrival order, whichever client made them. While
 * one client keeps it busy and uses no other root, it reads that client's link itself.
 */
final class Root {
    /** After this many calls in a row, the next is expected to go the same way. */
    static final int STREAK = 4;

    private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
    private final Thread thread;
    private final CompletableFuture<Resident> resident = new CompletableFuture<>();

    /** Rises with each change of a member's spaces, after that member shows it. */
    private volatile long version;

    // The rest belongs to the thread.
    private final List<Hosted> members = new ArrayList<>();
    private final List<Feed> feeds = new ArrayList<>();
    private final List<Runnable> closers = new ArrayList<>();
    private @Nullable Guest latest;
    private int streak;
    private boolean stopped;

    private record Job(@Nullable Guest from, Runnable work) {}

    private Root(String name) {
        thread = new Thread(this::live, "yonder-env-" + name);
        thread.setDaemon(true);
    }

    static Root start(String name) {
        Root root = new Root(name);
        root.thread.start();
        return root;
    }

    /** Any thread: queues work for a client, or for the server itself. */
    void execute(@Nullable Guest from, Runnable work) {
        jobs.add(new Job(from, work));
        resident.join().wake();
    }

    /** Any other thread: runs {@code work} on this one, and waits for it. */
    <T> T compute(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, job -> execute(null, job))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Any thread: has {@code closer} run last, and before those given earlier. */
    void atClose(Runnable closer) {
        execute(null, () -> closers.add(0, closer));
    }

    /** Any thread: ends the thread after what is queued. */
    void stop() {
        execute(null, () -> stopped = true);
    }

    /** Any thread. A call that outlasts the deadline is interrupted, and its resource closed when it returns. */
    void awaitEnd(Deadline deadline) {
        if (thread == Thread.currentThread()) {
            return;
        }
        try {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline.remainingNanos());
            thread.interrupt();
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

    private void live() {
        Resident waiting = new Waiting();
        resident.complete(waiting);
        while (!stopped) {
            Job job = jobs.poll();
            if (job == null) {
                waiting.await(latest == null ? null : latest.link);
            } else {
                run(job);
            }
        }
        closers.forEach(Runnable::run);
    }

    private void run(Job job) {
        if (job.from != null) {
            streak = job.from == latest ? Math.min(streak + 1, STREAK) : 1;
            latest = job.from;
        }
        try {
            job.work.run();
        } catch (RuntimeException | Error e) {
            // A call answers for itself; this is the answer failing, so the client must not go on waiting.
            System.getLogger("dev.yonder")
                    .log(Level.WARNING, thread.getName() + " could not finish a job:" + PeerText.trace(e));
            if (job.from != null) {
                job.from.link.abort("a call could not be answered: " + PeerText.printable(e));
            }
        }
        // One call's interrupt is not the next one's.
        Thread.interrupted();
    }

    private final class Waiting extends Resident {
        @Override
        protected boolean isDue() {
            return !jobs.isEmpty();
        }

        @Override
        protected boolean wants(Link link) {
            Job next = jobs.peek();
            return streak == STREAK
                    && latest != null
                    && latest.keepsTo(Root.this)
                    && (next == null || next.from == null || next.from == latest);
        }
    }
}
