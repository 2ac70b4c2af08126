package dev.yonder.link;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.transport.Pipe;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Who reads a link, and when: a waiting caller, a worker that serves what it reads, or the shared selector. Unless it
 * says otherwise, a method is for the baton's holder.
 */
final class Reader {
    private static final long LINGER = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int MAX_LINGERING = 128;
    private static final AtomicInteger LINGERING = new AtomicInteger();

    /** A TLS pipe has more for as long as the peer sends, which must not keep a caller that is done. */
    private static final int MAX_PARTING_READS = 256;

    private final Link link;
    private final Pipe pipe;
    private final Baton baton;
    private final Inbox inbox;
    private final Spinner spinner = new Spinner();
    private final AtomicBoolean watched = new AtomicBoolean();
    private final Runnable onReadable = this::onReadable;

    /** Whether the holder sleeps, and so will not flush what others queue. */
    private volatile boolean asleep;

    /** Whether a {@link Resident} would rather read than be handed its requests by a worker. */
    private volatile boolean claimed;

    /** The standby's own: the baton's turn at the last tick. */
    private int watchedTurn = -1;

    Reader(Link link, Pipe pipe, Baton baton, Inbox inbox) {
        this.link = link;
        this.pipe = pipe;
        this.baton = baton;
        this.inbox = inbox;
    }

    /** Any thread: sees to it that replies are read although no caller will. */
    void ensureReading() {
        if (baton.takeIfResting() || (!inbox.hasWorker && baton.take())) {
            startWorker();
        }
    }

    /** The worker that has put the baton down: has another take it. */
    void replace() {
        if (baton.take()) {
            startWorker();
        }
    }

    /** Any thread: whether a reader is up, and will flush the outbox before it sleeps. */
    boolean willFlush() {
        return !asleep && !baton.isResting();
    }

    /** Reads one message for a waiting caller, or waits a while for one. */
    void readFor(BlockingCall caller) {
        if (!pipe.hasBuffered() && link.crowd.othersAreDue() && caller.yieldTurn()) {
            return;
        }
        if (!pollForWorkers() && !spinner.spin()) {
            caller.strand.asleepOn = pipe;
            if (!caller.isDue()) {
                sleep(caller.deadline.remainingNanos());
            }
            caller.strand.asleepOn = null;
        }
    }

    /** Any thread: reads for a resident until it is due or the link falls quiet, unless another thread is reading. */
    void readFor(Resident resident) {
        claimed = !baton.take();
        if (claimed) {
            return;
        }
        boolean lingered = false;
        while (!resident.isDue() && !link.isClosed()) {
            if (pollForWorkers()) {
                lingered = false;
            } else if (!spinner.spin()) {
                if (lingered) {
                    break;
                }
                resident.strand.asleepOn = pipe;
                lingered = !resident.isDue();
                if (lingered) {
                    sleep(LINGER);
                }
                resident.strand.asleepOn = null;
            }
        }
        if (resident.isDue() && resident.wants(link) && !link.isClosed()) {
            link.outbox.flush();
            putDown();
        } else if (pipe.hasBuffered()) {
            startWorker();
        } else {
            rest();
        }
    }

    /** Gives up the baton for a caller, which may be {@code returning} for it shortly. */
    void leave(boolean returning) {
        // Replies that have already arrived are cheaper to hand out than the baton.
        int reads = returning ? 0 : MAX_PARTING_READS;
        while (reads > 0 && pipe.hasBuffered() && pollForWorkers()) {
            reads--;
        }
        if (baton.hasContenders()) {
            putDownUnlessNeeded();
        } else if (link.outgoing.needReader() || (!returning && pipe.hasBuffered())) {
            startWorker();
        } else if (returning || !inbox.expectsRequests()) {
            putDownUnlessNeeded();
        } else {
            rest();
        }
    }

    /** Leaves the link to the shared selector. */
    void rest() {
        if (link.isClosed()) {
            // The baton stays held for good.
            inbox.close();
            pipe.rest();
            return;
        }
        Heap.awaitRoom();
        pipe.rest();
        baton.rest();
        link.outbox.flush();
        pipe.whenReadable(onReadable);
        if (link.isClosed()) {
            linkClosed();
        }
    }

    /** Any thread: frees what reading needs, or leaves that to the baton's holder. */
    void linkClosed() {
        if (baton.take()) {
            rest();
        }
    }

    /** The standby: whether the baton has moved since the last tick. If not, {@link #rescue} follows. */
    boolean staysWatched() {
        int turn = baton.turns();
        boolean moved = turn != watchedTurn;
        watchedTurn = turn;
        return moved;
    }

    /** The standby: stops watching, and takes the baton if it lies. Returns whether a message was waiting. */
    boolean rescue() {
        watched.set(false);
        if (!baton.takeIfLying()) {
            return false;
        }
        try {
            if (inbox.hasNews()) {
                startWorker();
                return true;
            }
            rest();
        } catch (RuntimeException | Error e) {
            giveUp(e);
        }
        return false;
    }

    /** The shared selector, which reads a heartbeat itself so that idle links never need a worker. */
    private void onReadable() {
        if (!baton.takeIfResting()) {
            return;
        }
        try {
            if (inbox.hasNews()) {
                startWorker();
            } else {
                rest();
            }
        } catch (RuntimeException | Error e) {
            giveUp(e);
        }
    }

    /** The baton may be lost, and then nothing would ever read the link again. */
    private void giveUp(Throwable fault) {
        link.abort("reading a frame", fault);
    }

    /** An asynchronous caller that saw the baton held counts on a reader, so this looks for one after letting go. */
    private void putDownUnlessNeeded() {
        if (!putDown() && link.outgoing.needReader()) {
            replace();
        }
    }

    /** Returns whether a waiting caller was woken to take it. */
    @CanIgnoreReturnValue
    private boolean putDown() {
        boolean passedOn = baton.putDown();
        if (!watched.get() && watched.compareAndSet(false, true)) {
            Standby.watch(this);
        }
        return passedOn;
    }

    private void startWorker() {
        Workers.run(() -> {
            Strand strand = Strand.current();
            strand.reading = link;
            try {
                serve(strand);
            } catch (VirtualMachineError e) {
                // Java 17 also reports a fault in shared memory this way, some time after the access.
                giveUp(e);
            } finally {
                strand.reading = null;
            }
        });
    }

    /** A worker's life on this link: it runs what it reads, with the baton down, until another thread takes over. */
    private void serve(Strand strand) {
        while (runNextTask(strand)) {
            if (!baton.take()) {
                inbox.hasWorker = false;
                link.outbox.flush();
                return;
            }
        }
    }

    /** A method of its own, so that no variable keeps a call's arrays while the next call's are read. */
    private boolean runNextTask(Strand strand) {
        Task task = nextTask();
        if (task == null) {
            return false;
        }
        boolean brief = task.isBrief();
        if (!brief) {
            link.outbox.flush();
        }
        strand.corked = brief && pipe.hasBuffered();
        if (!brief && !baton.hasContenders() && (task.isParallel() || link.outgoing.needReader())) {
            startWorker();
        } else {
            inbox.hasWorker = true;
            putDown();
        }
        try {
            task.run();
            Heap.awaitRoom();
        } finally {
            strand.corked = false;
            // An interrupt that user code left behind would end every sleep at once.
            Thread.interrupted();
        }
        return true;
    }

    /** Reads until a message brings work. Returns null, having given up the baton, if the worker is not needed. */
    private @Nullable Task nextTask() {
        inbox.hasWorker = false;
        boolean lingered = false;
        while (!link.isClosed()) {
            Task task = poll();
            if (task != null) {
                lingered = false;
                if (task != Inbox.NO_WORK) {
                    return task;
                }
                // Only a whole request wakes the resident that has claimed the baton.
                boolean isClaimed = claimed && !inbox.isMidFrame();
                if (isClaimed || onlyCallersRemain()) {
                    claimed = false;
                    link.outbox.flush();
                    if (isClaimed) {
                        putDown();
                    } else {
                        putDownUnlessNeeded();
                    }
                    return null;
                }
            } else if (!spinner.spin()) {
                if (lingered || !linger()) {
                    break;
                }
                lingered = true;
            }
        }
        rest();
        return null;
    }

    /** Callers read their own replies faster than a worker hands them over. */
    private boolean onlyCallersRemain() {
        return inbox.wasReply() && !inbox.expectsRequests() && !link.outgoing.needReader() && !pipe.hasBuffered();
    }

    /** Sleeps on this link alone, since the shared selector would add a hand-over to the next message. */
    private boolean linger() {
        boolean allowed = LINGERING.incrementAndGet() <= MAX_LINGERING;
        if (allowed) {
            sleep(LINGER);
        }
        LINGERING.decrementAndGet();
        return allowed;
    }

    /** For a thread that runs nothing unrelated. Returns whether there were bytes. */
    private boolean pollForWorkers() {
        Task unrelated = poll();
        if (unrelated != null && unrelated != Inbox.NO_WORK) {
            Workers.run(unrelated);
        }
        return unrelated != null;
    }

    private @Nullable Task poll() {
        if (!pipe.hasBuffered()) {
            link.outbox.flush();
        }
        Task task = inbox.read();
        if (task != null) {
            spinner.arrived();
        }
        return task;
    }

    private void sleep(long nanos) {
        asleep = true;
        try {
            link.outbox.flush();
            pipe.awaitReadable(nanos);
        } catch (IOException e) {
            link.lost(e);
        } finally {
            asleep = false;
        }
    }
}
