package dev.yonder.transport.shm;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.transport.Quietly;
import dev.yonder.transport.socket.ChannelWaiter;
import dev.yonder.transport.socket.PeerCredentials;
import dev.yonder.transport.socket.SharedSelector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The socket beside the rings: a byte on it wakes whoever sleeps, and its end says that the peer is gone. The reader,
 * the writer and the shared selector may all wait on it, so whoever takes bytes from it wakes the others. Bytes are
 * taken before a wait and not after, so that this system call does not delay a message.
 */
final class WakeupSocket {
    final Waiter reader;
    final Waiter writer;

    private final SocketChannel socket;
    private final AtomicReference<@Nullable Runnable> watcher = new AtomicReference<>();
    private volatile boolean peerIsGone;

    @GuardedBy("this")
    private final ByteBuffer heard = ByteBuffer.allocate(256);

    /** Asks the peer for a wake-up byte, and only then returns whether waiting is still needed. */
    interface Request {
        boolean mustWait() throws IOException;
    }

    /** Lets one thread, the reader or the writer, sleep until the peer wakes it. */
    final class Waiter {
        private final ChannelWaiter channelWaiter;
        private volatile boolean waiting;

        private Waiter(ChannelWaiter channelWaiter) {
            this.channelWaiter = channelWaiter;
        }

        void sleep(long nanos, Request request) throws IOException {
            drain();
            waiting = true;
            try {
                if (request.mustWait()) {
                    channelWaiter.sleep(nanos);
                }
            } finally {
                waiting = false;
            }
        }

        void wake() {
            channelWaiter.wake();
        }

        private void wakeIfWaiting() {
            if (waiting) {
                channelWaiter.wake();
            }
        }
    }

    WakeupSocket(SocketChannel socket) {
        this.socket = socket;
        this.reader = new Waiter(new ChannelWaiter(socket, SelectionKey.OP_READ));
        this.writer = new Waiter(new ChannelWaiter(socket, SelectionKey.OP_READ));
    }

    /** A full socket takes nothing, but then the peer has bytes enough to wake it. */
    void wakePeer() {
        try {
            socket.write(ByteBuffer.allocate(1));
        } catch (IOException closed) {
            peerIsGone = true;
        }
    }

    /** Runs {@code action} on the shared selector once a byte arrives, or soon if {@code request} says not to wait. */
    void watch(Runnable action, Request request) throws IOException {
        drain();
        watcher.set(action);
        if (request.mustWait()) {
            SharedSelector.INSTANCE.whenReadable(socket, this::runWatcher);
        } else {
            SharedSelector.INSTANCE.soon(this::runWatcher);
        }
    }

    void stopWatching() {
        watcher.set(null);
    }

    /** Whether no thread is polling the ring. */
    boolean isReaderAway() {
        return watcher.get() != null || reader.waiting;
    }

    boolean isPeerGone() {
        return peerIsGone;
    }

    void drain() throws IOException {
        if (takeBytes()) {
            reader.wakeIfWaiting();
            writer.wakeIfWaiting();
            if (watcher.get() != null) {
                SharedSelector.INSTANCE.soon(this::runWatcher);
            }
        }
    }

    void rest() {
        reader.channelWaiter.rest();
        writer.channelWaiter.rest();
    }

    void close() {
        Quietly.close(socket);
        reader.channelWaiter.channelClosed();
        writer.channelWaiter.channelClosed();
        SharedSelector.INSTANCE.channelClosed();
    }

    private synchronized boolean takeBytes() {
        int count;
        try {
            count = socket.read(heard.clear());
        } catch (IOException resetOrClosed) {
            count = -1;
        }
        if (count < 0) {
            peerIsGone = true;
        }
        return count != 0;
    }

    private void runWatcher() {
        Runnable action = watcher.getAndSet(null);
        if (action != null) {
            action.run();
        }
    }

    Optional<String> peerUser() {
        return PeerCredentials.userOf(socket);
    }
}
