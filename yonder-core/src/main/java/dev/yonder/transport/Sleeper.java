package dev.yonder.transport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.Selector;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Lets one thread at a time sleep until a channel is ready. It has a selector only while it is in use. */
final class Sleeper {
    private final SelectableChannel channel;
    private final int operation;

    @GuardedBy("this")
    private @Nullable Selector selector;

    @GuardedBy("this")
    private boolean asleep;

    @GuardedBy("this")
    private boolean woken;

    Sleeper(SelectableChannel channel, int operation) {
        this.channel = channel;
        this.operation = operation;
    }

    void sleep(long nanos) throws IOException {
        Selector opened = fallAsleep();
        if (opened == null) {
            return;
        }
        try {
            opened.select(key -> {}, TimeUnit.NANOSECONDS.toMillis(nanos) + 1);
        } finally {
            getUp();
        }
    }

    /** Ends the current sleep, or else the next. */
    synchronized void wake() {
        if (asleep && selector != null) {
            selector.wakeup();
        } else {
            woken = true;
        }
    }

    /** Closes the selector, unless somebody sleeps in it. */
    synchronized void rest() {
        if (!asleep && selector != null) {
            Quietly.close(selector);
            selector = null;
        }
    }

    /** To be called once the channel is closed, whose descriptor lives as long as a selector knows it. */
    synchronized void channelClosed() {
        wake();
        rest();
    }

    private synchronized @Nullable Selector fallAsleep() throws IOException {
        if (woken) {
            woken = false;
            return null;
        }
        if (selector == null) {
            selector = Selector.open();
            try {
                channel.register(selector, operation);
            } catch (ClosedChannelException e) {
                rest();
                throw e;
            }
        }
        asleep = true;
        return selector;
    }

    private synchronized void getUp() {
        asleep = false;
        if (!channel.isOpen()) {
            rest();
        }
    }
}
