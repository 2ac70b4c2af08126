package dev.yonder.transport.socket;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.ThrottledLog;
import dev.yonder.transport.Quietly;
import java.io.File;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A few file descriptors that are held back, and freed when the process runs out. Loading a class and writing the first
 * log line both open files, and the JVM never tries again where they have failed once.
 */
final class SpareDescriptors {
    static final SpareDescriptors INSTANCE = new SpareDescriptors();

    /** How long freed descriptors are left to the rest of the process. */
    static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(100);

    /** The limit may have been raised, or the failure may have had another cause. */
    private static final long BLIND_RETRY = TimeUnit.SECONDS.toNanos(5);

    private static final int COUNT = 16;

    private final ThrottledLog warning = new ThrottledLog();

    @GuardedBy("this")
    private final List<SocketChannel> spares = new ArrayList<>(COUNT);

    @GuardedBy("this")
    private int users;

    private volatile boolean inShortage;
    private volatile long nextLook;

    @GuardedBy("this")
    private long ranOutAt;

    @GuardedBy("this")
    private int openInShortage;

    private SpareDescriptors() {}

    /** Keeps the spares until a matching {@link #release}. */
    synchronized void retain() {
        if (users == 0) {
            refill();
        }
        users++;
    }

    synchronized void release() {
        if (--users == 0) {
            free();
        }
    }

    /** Whether to open a descriptor that one could do without. After a shortage, the spares are taken back first. */
    boolean mayOpen() {
        return !inShortage || (System.nanoTime() - nextLook >= 0 && recover());
    }

    /** A refill that fails fills the table for a moment, so it waits until some descriptor has been closed. */
    private synchronized boolean recover() {
        long now = System.nanoTime();
        nextLook = now + PAUSE;
        return (countOpen() < openInShortage || now - ranOutAt >= BLIND_RETRY) && refill();
    }

    /** Gives the highest value if the system does not say, as when no descriptor is left to ask with. */
    private static int countOpen() {
        String[] descriptors = new File("/dev/fd").list();
        return descriptors == null ? Integer.MAX_VALUE : descriptors.length;
    }

    /** Reports a failure that usually means that the process has no descriptor left. */
    void ranOut(String attempt, IOException cause) {
        beginShortage();
        warning.log(() -> "Cannot " + attempt + ": " + cause.getMessage()
                + ". Open connections carry on, and new ones wait; if descriptors have run out, raise ulimit -n");
    }

    private synchronized void beginShortage() {
        ranOutAt = System.nanoTime();
        nextLook = ranOutAt + PAUSE;
        inShortage = true;
        free();
        openInShortage = countOpen();
    }

    private synchronized boolean refill() {
        try {
            // The JDK opens descriptors of its own the first time that a channel is closed.
            SocketChannel.open().close();
            while (spares.size() < COUNT) {
                spares.add(SocketChannel.open());
            }
            inShortage = false;
        } catch (IOException e) {
            ranOut("keep file descriptors in reserve", e);
        }
        return !inShortage;
    }

    @GuardedBy("this")
    private void free() {
        while (!spares.isEmpty()) {
            Quietly.close(spares.remove(spares.size() - 1));
        }
    }
}
