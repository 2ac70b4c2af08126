package dev.yonder.transport.socket;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.transport.Quietly;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.Selector;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time sleep until a channel is ready. It has a selector only while it is in use. When there are no
 * descriptors for one, a sleep is a short nap, after which the caller looks for itself.
 */
public final class ChannelWaiter {
    private static final long NAP = TimeUnit.MILLISECONDS.toNanos(1);

    private final SelectableChannel channel;
    private final int operation;

    @GuardedBy("this")
    private @Nullable Selector selector;

    @GuardedBy("this")
    private boolean asleep;

    @GuardedBy("this")
    private boolean woken;

    public ChannelWaiter(SelectableChannel channel, int operation) {
        this.channel = channel;
        this.operation = operation;
    }

    public void sleep(long nanos) throws IOException {
        if (!ensureSelector()) {
            LockSupport.parkNanos(Math.min(nanos, NAP));
            return;
        }
        Selector opened = beginSleep();
        if (opened == null) {
            return;
        }
        try {
            opened.select(key -> {}, TimeUnit.NANOSECONDS.toMillis(nanos) + 1);
        } finally {
            endSleep();
        }
    }

    /** Ends the current sleep, or else the next. */
    public synchronized void wake() {
        if (asleep && selector != null) {
            selector.wakeup();
        } else {
            woken = true;
        }
    }

    /** Closes the selector, unless somebody sleeps in it. */
    public synchronized void rest() {
        if (!asleep && selector != null) {
            Quietly.close(selector);
            selector = null;
        }
    }

    /** To be called once the channel is closed, whose descriptor lives as long as a selector knows it. */
    public synchronized void channelClosed() {
        wake();
        rest();
    }

    /** Returns false if there is none to be had, and no wake is waiting. */
    private synchronized boolean ensureSelector() throws ClosedChannelException {
        if (selector != null || woken) {
            return true;
        }
        if (!channel.isOpen()) {
            throw new ClosedChannelException();
        }
        if (!SpareDescriptors.INSTANCE.mayOpen()) {
            return false;
        }
        try {
            selector = Selector.open();
        } catch (IOException e) {
            SpareDescriptors.INSTANCE.ranOut("open a selector", e);
            return false;
        }
        try {
            channel.register(selector, operation);
        } catch (ClosedChannelException | RuntimeException | Error e) {
            rest();
            throw e;
        }
        return true;
    }

    /** Returns null after a wake, or if a {@link #rest} has taken the selector meanwhile. */
    private synchronized @Nullable Selector beginSleep() {
        if (woken || selector == null) {
            woken = false;
            return null;
        }
        asleep = true;
        return selector;
    }

    private synchronized void endSleep() {
        asleep = false;
        if (!channel.isOpen()) {
            rest();
        }
    }
}
