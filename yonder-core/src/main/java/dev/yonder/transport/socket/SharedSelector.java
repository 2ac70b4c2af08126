package dev.yonder.transport.socket;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Threads;
import dev.yonder.transport.Quietly;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The one thread that watches every idle channel of the process. It ends when the last is closed. */
public final class SharedSelector {
    public static final SharedSelector INSTANCE = new SharedSelector();

    private static final int IDLE_ROUNDS_BEFORE_NAPPING = 8;
    private static final long NAP = TimeUnit.MILLISECONDS.toNanos(1);

    @GuardedBy("this")
    private @Nullable Selector selector;

    @GuardedBy("this")
    private @Nullable Thread thread;

    @GuardedBy("this")
    private final List<Runnable> queued = new ArrayList<>();

    /** How many of this round's channels brought no work, and are watched again. Only the selector thread uses it. */
    private int watchedAgain;

    /** How many rounds in a row have brought no work at all. Only the selector thread uses it. */
    private long idleRounds;

    private SharedSelector() {}

    /** Keeps the selector and its thread until {@code channel} is closed, since they may not be had when it needs them. */
    synchronized void register(SelectableChannel channel) throws IOException {
        channel.register(running(), 0);
    }

    /** Runs {@code action}, which must not block, once {@code channel} is readable; never if it is closed first. */
    public synchronized void whenReadable(SelectableChannel channel, Runnable action) throws IOException {
        Selector running = running();
        try {
            SelectionKey key = channel.keyFor(running);
            if (key != null && key.attachment() == action) {
                key.interestOps(SelectionKey.OP_READ);
            } else {
                channel.register(running, SelectionKey.OP_READ, action);
            }
        } catch (ClosedChannelException | CancelledKeyException closed) {
            // Whoever closed it has told its owner.
        }
        if (Thread.currentThread() == thread) {
            watchedAgain++;
        } else {
            running.wakeup();
        }
    }

    /** Runs {@code action}, which must not block, without waiting for anything. */
    public synchronized void soon(Runnable action) throws IOException {
        running().wakeup();
        queued.add(action);
    }

    /** Lets go of closed channels, whose descriptors live until the next select. */
    public synchronized void channelClosed() {
        if (selector != null) {
            selector.wakeup();
        }
    }

    @GuardedBy("this")
    private Selector running() throws IOException {
        if (selector == null) {
            SpareDescriptors.INSTANCE.retain();
            try {
                selector = start();
            } finally {
                if (selector == null) {
                    SpareDescriptors.INSTANCE.release();
                }
            }
        }
        return selector;
    }

    /** Allocates here all that the thread needs to get going, so that a full heap cannot end it. */
    @GuardedBy("this")
    private Selector start() throws IOException {
        Selector opened;
        try {
            opened = Selector.open();
        } catch (IOException e) {
            SpareDescriptors.INSTANCE.ranOut("open a selector", e);
            throw e;
        }
        try {
            // Unlike an ArrayDeque, this loses nothing when it cannot grow.
            Queue<Runnable> due = new ConcurrentLinkedQueue<>();
            Runnable loop = () -> runUntilRetired(opened, due);
            thread = Threads.create("selector", () -> watch(opened, loop));
            thread.start();
            return opened;
        } catch (RuntimeException | Error e) {
            opened.close();
            throw e;
        }
    }

    private void watch(Selector own, Runnable loop) {
        while (!Threads.attempt("Waking a connection", loop) && isCurrent(own)) {
            own.wakeup();
        }
        Quietly.close(own);
        SpareDescriptors.INSTANCE.release();
    }

    private void runUntilRetired(Selector own, Queue<Runnable> due) {
        try {
            do {
                runDue(own, due);
            } while (!retire(own));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized boolean isCurrent(Selector own) {
        return own.equals(selector);
    }

    private void runDue(Selector own, Queue<Runnable> due) throws IOException {
        own.select(key -> disarm(key, due));
        synchronized (this) {
            due.addAll(queued);
            queued.clear();
        }
        int count = due.size();
        watchedAgain = 0;
        for (Runnable action = due.poll(); action != null; action = due.poll()) {
            action.run();
        }
        idleRounds = count > 0 && watchedAgain == count ? idleRounds + 1 : 0;
        if (idleRounds > IDLE_ROUNDS_BEFORE_NAPPING) {
            // Heartbeats come in bursts, and being woken for one costs more than reading it.
            LockSupport.parkNanos(NAP);
        }
    }

    private static void disarm(SelectionKey key, Queue<Runnable> due) {
        try {
            // In this order, a failure leaves the channel watched.
            due.add((Runnable) key.attachment());
            key.interestOps(0);
        } catch (CancelledKeyException closed) {
            // Whoever closed it has told its owner.
        }
    }

    private synchronized boolean retire(Selector own) {
        // A key cancelled while select was returning is still listed, and its wake-up is spent.
        if (own.keys().stream().anyMatch(SelectionKey::isValid) || !queued.isEmpty()) {
            return false;
        }
        selector = null;
        return true;
    }
}
