package dev.yonder.transport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one thread that watches every idle channel of the process. It ends when the last is closed. */
final class SharedSelector {
    static final SharedSelector INSTANCE = new SharedSelector();

    @GuardedBy("this")
    private @Nullable Selector selector;

    private SharedSelector() {}

    /** Runs {@code action}, which must not block, once {@code channel} is readable; never if it is closed first. */
    synchronized void whenReadable(SelectableChannel channel, Runnable action) throws IOException {
        if (selector == null) {
            Selector opened = Selector.open();
            Threads.create("selector", () -> watch(opened)).start();
            selector = opened;
        }
        try {
            channel.register(selector, SelectionKey.OP_READ, action);
        } catch (ClosedChannelException | CancelledKeyException closed) {
            // Whoever closed it has told its owner.
        }
        selector.wakeup();
    }

    /** Lets go of closed channels, whose descriptors live until the next select. */
    synchronized void channelClosed() {
        if (selector != null) {
            selector.wakeup();
        }
    }

    private void watch(Selector own) {
        List<Runnable> due = new ArrayList<>();
        try (own) {
            do {
                own.select(key -> disarm(key, due));
                due.forEach(Runnable::run);
                due.clear();
            } while (!retire(own));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void disarm(SelectionKey key, List<Runnable> due) {
        try {
            key.interestOps(0);
            due.add((Runnable) key.attachment());
        } catch (CancelledKeyException closed) {
            // Whoever closed it has told its owner.
        }
    }

    private synchronized boolean retire(Selector own) {
        if (own.keys().stream().anyMatch(SelectionKey::isValid)) {
            return false;
        }
        selector = null;
        return true;
    }
}
