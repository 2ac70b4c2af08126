package dev.yonder.link.io;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.concurrent.Heap;
import dev.yonder.concurrent.IdleStrategy;
import dev.yonder.concurrent.Workers;
import dev.yonder.transport.Pipe;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Decides who reads a link: a {@link Waiter}, a worker that runs what it reads, or the shared selector. Unless a method
 * says otherwise, only the holder of the read token calls it. The creator holds the token.
 */
public final class LinkReader {
    /** How long a thread sleeps on one quiet link before it leaves that to the shared selector. */
    static final long LINGER = TimeUnit.MILLISECONDS.toNanos(20);

    private static final int MAX_LINGERING = 128;
    private static final AtomicInteger LINGERING = new AtomicInteger();

    /** A TLS pipe has more for as long as the peer sends, which must not keep a caller that is done. */
    private static final int MAX_PARTING_READS = 256;

    /** A few small frames. With more in one write, the peer's waiters spend more on yielding than the write would cost. */
    private static final int SHARED_WRITE = 200;

    final Pipe pipe;
    final ReadToken token = new ReadToken();
    final YieldPolicy yieldPolicy = new YieldPolicy();

    private final MessageSource source;
    private final Outbox outbox;
    private final Lifecycle lifecycle;
    private final Executor workers;
    private final IdleStrategy idle = new IdleStrategy();
    private final AtomicBoolean isKnownToWatchdog = new AtomicBoolean();
    private final Runnable onReadable = this::onReadable;

    /** Whether the holder sleeps, and so will not flush what others queue. */
    private volatile boolean asleep;

    /** Whether a dedicated thread would rather read than be handed its requests by a worker. */
    private volatile boolean isRequested;

    /** Whether the token was released by a worker or a dedicated thread, which comes back for it. The token publishes this. */
    private boolean hasWorker;

    /** The watchdog's own: the token's count of releases at the last tick. */
    private int releasesSeen = -1;

    private boolean hasProgressed;

    public LinkReader(Pipe pipe, MessageSource source, Outbox outbox, Lifecycle lifecycle) {
        this(pipe, source, outbox, lifecycle, Workers::run);
    }

    LinkReader(Pipe pipe, MessageSource source, Outbox outbox, Lifecycle lifecycle, Executor workers) {
        this.workers = workers;
        this.pipe = pipe;
        this.source = source;
        this.outbox = outbox;
        this.lifecycle = lifecycle;
    }

    /** Any thread: sees to it that replies are read although no caller will. */
    public void ensureReading() {
        if (token.takeIfWatched() || (!hasWorker && token.take())) {
            startWorker();
        }
    }

    /** Any thread: asks the worker that is reading, if one is, to release the token after its next message. */
    void requestToken() {
        if (!isRequested) {
            isRequested = true;
        }
    }

    /** Any thread that is about to block: has another take over, if this is the one that was to go on reading. */
    public void handOver(IoThread thread) {
        if (isReadBy(thread)) {
            startWorkerIfFree();
        }
    }

    /** Any thread: whether {@code thread} is working on a message of this link, and will read on afterwards. */
    public boolean isReadBy(IoThread thread) {
        return thread.reading == this;
    }

    /** Any thread: whether {@code thread} has more messages of this link to work on before anybody sleeps. */
    public boolean isCorkedBy(IoThread thread) {
        return thread.corked && isReadBy(thread) && willFlush();
    }

    /** Any thread: whether a reader is up, and will flush the outbox before it sleeps. */
    public boolean willFlush() {
        return !asleep && !token.isWatched();
    }

    /** Any thread: whether a system call is better left to other waiters, who are about to send too. */
    public boolean othersWillFlush() {
        return !pipe.flushesCheaply() && token.isLeftToOthers() && outbox.unsentBytes() < SHARED_WRITE;
    }

    /** Any thread. */
    boolean isClosed() {
        return lifecycle.isClosed();
    }

    /** Any thread, before it runs work that another has read: sees to it that the link is read meanwhile, if need be. */
    public void beforeWorkElsewhere(Work work) {
        if (needsOtherReader(work)) {
            ensureReading();
        }
    }

    /** Leaves the link to the shared selector. */
    public void watch() {
        if (lifecycle.isClosed()) {
            // The token stays held for good.
            source.close();
            pipe.rest();
            return;
        }
        Heap.awaitRoom();
        pipe.rest();
        token.watch();
        outbox.flush();
        pipe.whenReadable(onReadable);
        if (lifecycle.isClosed()) {
            onLinkClosed();
        }
    }

    /** Any thread: frees what reading needs, or leaves that to the token's holder. */
    public void onLinkClosed() {
        if (token.take()) {
            watch();
        }
    }

    /** Any thread. */
    void flush() {
        outbox.flush();
    }

    /** Any thread: whether a queued waiter or an asynchronous call counts on somebody to read. */
    boolean isNeeded() {
        return token.hasCandidates() || source.hasUnattendedCalls();
    }

    /** Whether nothing has arrived, and other waiters have their messages but have not run yet. */
    boolean othersAreDue() {
        return token.isLeftToOthers() && !pipe.hasBuffered();
    }

    /** For a waiter: reads one message, or polls once more. Returns false if it is time to sleep. */
    boolean pollOrSpin() {
        return pollForWorkers() || idle.spin();
    }

    /** Whether bytes have been read since this was last asked. */
    boolean hasProgressed() {
        boolean has = hasProgressed;
        hasProgressed = false;
        return has;
    }

    boolean isMidFrame() {
        return source.isMidFrame();
    }

    /** Whether the peer only answers, and its callers here would read those replies faster themselves. */
    boolean onlyCallersRemain() {
        return source.wasReply() && !source.expectsRequests() && !source.hasUnattendedCalls() && !pipe.hasBuffered();
    }

    /** Any thread: whether one more may sleep on a link of its own, which takes descriptors. */
    static boolean startLingering() {
        return LINGERING.getAndUpdate(count -> Math.min(count + 1, MAX_LINGERING)) < MAX_LINGERING;
    }

    static void stopLingering() {
        LINGERING.decrementAndGet();
    }

    /** Gives up the token for a waiter, which may be {@code returning} for it shortly. */
    void leave(boolean returning) {
        if (lifecycle.overflowed) {
            return;
        }
        // Replies that have already arrived are cheaper to hand out than the token.
        int reads = returning ? 0 : MAX_PARTING_READS;
        while (reads > 0 && pipe.hasBuffered() && pollForWorkers()) {
            reads--;
        }
        if (token.hasCandidates()) {
            releaseUnlessNeeded();
        } else if (source.hasUnattendedCalls() || (!returning && pipe.hasBuffered())) {
            startWorker();
        } else if (returning || !source.expectsRequests()) {
            releaseUnlessNeeded();
        } else {
            watch();
        }
    }

    void sleep(long nanos) {
        asleep = true;
        try {
            outbox.flush();
            pipe.awaitReadable(nanos);
        } catch (IOException e) {
            lifecycle.lost(e);
        } finally {
            asleep = false;
        }
    }

    /** The watchdog: whether the token has been released again since the last tick. If not, {@link #rescue} follows. */
    boolean hasMoved() {
        int releases = token.releases();
        boolean moved = releases != releasesSeen;
        releasesSeen = releases;
        return moved;
    }

    /** The watchdog: forgets the link, and takes the token if it is released. Returns whether a message was waiting. */
    boolean rescue() {
        isKnownToWatchdog.set(false);
        return token.takeIfReleased() && startWorkerIfInput();
    }

    /** The shared selector, which reads a heartbeat itself so that idle links never need a worker. */
    private void onReadable() {
        if (token.takeIfWatched()) {
            startWorkerIfInput();
        }
    }

    @CanIgnoreReturnValue
    private boolean startWorkerIfInput() {
        try {
            if (source.hasInput()) {
                startWorker();
                return true;
            }
            watch();
        } catch (RuntimeException | Error e) {
            // The token may be lost, and then nothing would ever read the link again.
            lifecycle.abort("reading a frame", e);
        }
        return false;
    }

    /** An asynchronous caller that saw the token held counts on a reader, so this looks for one after releasing it. */
    private void releaseUnlessNeeded() {
        if (!release() && source.hasUnattendedCalls()) {
            startWorkerIfFree();
        }
    }

    /** Returns whether a waiter was woken to take the token. */
    @CanIgnoreReturnValue
    boolean release() {
        boolean passedOn = token.release();
        tellWatchdog();
        return passedOn;
    }

    private void tellWatchdog() {
        if (!isKnownToWatchdog.get() && isKnownToWatchdog.compareAndSet(false, true)) {
            ReadWatchdog.watch(this);
        }
    }

    private void startWorkerIfFree() {
        if (token.take()) {
            startWorker();
        }
    }

    private void startWorker() {
        workers.execute(this::serve);
    }

    /** A worker's life on this link. It runs what it reads, with the token released, until another thread takes over. */
    private void serve() {
        IoThread thread = IoThread.current();
        thread.reading = this;
        hasWorker = false;
        try {
            while (runNextWork(thread)) {
                if (!takeAfterWork(/* heldToken= */ true)) {
                    outbox.flush();
                    return;
                }
            }
        } catch (VirtualMachineError e) {
            // Java 17 also reports a fault in shared memory this way, some time after the access.
            lifecycle.abort("reading a frame", e);
        } finally {
            thread.reading = null;
        }
    }

    /** A method of its own, so that no variable keeps a call's arrays while the next call's are read. */
    private boolean runNextWork(IoThread thread) {
        Work work = nextWork();
        if (work == null) {
            return false;
        }
        run(thread, work, /* holdsToken= */ true);
        return true;
    }

    /** Runs work on a thread that is going to read on afterwards. It gives up the token first, if it holds that. */
    void run(IoThread thread, Work work, boolean holdsToken) {
        boolean brief = work.isBrief();
        if (!brief) {
            outbox.flush();
        }
        // Among other waiters the answer is written after the call, so that none of them finds its guard taken.
        thread.corked = brief && ((holdsToken && pipe.hasBuffered()) || token.isLeftToOthers());
        if (!holdsToken) {
            beforeWorkElsewhere(work);
        } else if (!token.hasCandidates() && needsOtherReader(work)) {
            startWorker();
        } else {
            hasWorker = true;
            if (brief) {
                // It is back before a waiter could be woken.
                token.releaseQuietly();
                tellWatchdog();
            } else {
                release();
            }
        }
        try {
            work.run();
            Heap.awaitRoom();
        } finally {
            thread.corked = false;
            // An interrupt that user code left behind would end every sleep at once.
            Thread.interrupted();
        }
    }

    /** Follows {@link #run}, and returns whether this thread has the token. Unless others will, it sends what it held back. */
    boolean takeAfterWork(boolean heldToken) {
        if (token.take()) {
            hasWorker = false;
            if (token.isLeftToOthers() && !othersWillFlush()) {
                outbox.flush();
            }
            return true;
        }
        if (heldToken) {
            hasWorker = false;
            VarHandle.fullFence();
        }
        if (!othersWillFlush()) {
            outbox.flush();
        }
        // An asynchronous caller that saw hasWorker counts on this thread, so it looks for one after clearing that.
        if (source.hasUnattendedCalls()) {
            startWorkerIfFree();
        }
        return false;
    }

    private boolean needsOtherReader(Work work) {
        return !work.isBrief() && (work.isParallel() || source.hasUnattendedCalls());
    }

    /** Reads until a message brings work. Returns null, having given up the token, if the worker is not needed. */
    private @Nullable Work nextWork() {
        boolean lingered = false;
        while (!lifecycle.isClosed()) {
            Work work = poll();
            if (work == null) {
                if (!idle.spin()) {
                    if (lingered || !linger()) {
                        break;
                    }
                    lingered = true;
                }
            } else if (work != MessageSource.NO_WORK) {
                return work;
            } else if (stepsAside()) {
                return null;
            } else {
                lingered = false;
            }
        }
        watch();
        return null;
    }

    /** Releases the token if other threads will read their own messages, which is faster than handing them over. */
    private boolean stepsAside() {
        // A dedicated thread has asked for the token. Finish the frame first, since only a complete request wakes it.
        if (isRequested && !source.isMidFrame() && !source.hasUnattendedCalls()) {
            isRequested = false;
            outbox.flush();
            releaseUnlessNeeded();
            return true;
        }
        if (onlyCallersRemain()) {
            outbox.flush();
            releaseUnlessNeeded();
            return true;
        }
        return false;
    }

    /** Sleeps on this link alone, since the shared selector would add a hand-over to the next message. */
    private boolean linger() {
        boolean allowed = startLingering();
        if (allowed) {
            sleep(LINGER);
            stopLingering();
        }
        return allowed;
    }

    /** For a thread that runs nothing unrelated. Returns whether there were bytes. */
    @CanIgnoreReturnValue
    boolean pollForWorkers() {
        Work unrelated = poll();
        if (unrelated != null && unrelated != MessageSource.NO_WORK) {
            workers.execute(unrelated);
        }
        return unrelated != null;
    }

    private @Nullable Work poll() {
        if (!pipe.hasBuffered()) {
            outbox.flush();
        }
        Work work = source.read();
        if (work != null) {
            idle.reset();
            hasProgressed = true;
        }
        return work;
    }
}
