package dev.yonder.dispatch;

import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.AbstractQueuedLongSynchronizer;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** Tells whether another thread is waiting for a {@code ReentrantLock} or a {@code ReentrantReadWriteLock} that this one holds. */
final class LockOwners {
    private LockOwners() {}

    static boolean waitsForAnyThread(@Nullable Thread other) {
        return other != null && LockSupport.getBlocker(other) instanceof AbstractOwnableSynchronizer;
    }

    static boolean waitsForThisThread(@Nullable Thread other) {
        Object blocker = other == null ? null : LockSupport.getBlocker(other);
        return other != null && blocker != null && (isOwner(blocker) || isReader(blocker, other));
    }

    /** A synchronizer does not tell its owner, but refuses to tell anyone else about its conditions. */
    private static boolean isOwner(Object blocker) {
        try {
            if (blocker instanceof AbstractQueuedSynchronizer lock) {
                return !lock.hasWaiters(lock.new ConditionObject());
            }
            return blocker instanceof AbstractQueuedLongSynchronizer lock
                    && !lock.hasWaiters(lock.new ConditionObject());
        } catch (IllegalMonitorStateException | UnsupportedOperationException notTheOwner) {
            return false;
        }
    }

    /**
     * Nor does it tell its readers. But while a writer is first in its queue, only a thread that has the read lock
     * already can take that again.
     */
    private static boolean isReader(Object blocker, Thread writer) {
        if (blocker.getClass().getNestHost() != ReentrantReadWriteLock.class) {
            return false;
        }
        try {
            // Which of the two it extends depends on the version of Java.
            if (blocker instanceof AbstractQueuedSynchronizer lock && lock.tryAcquireSharedNanos(1, 0)) {
                try {
                    return lock.getExclusiveQueuedThreads().contains(writer);
                } finally {
                    lock.releaseShared(1);
                }
            } else if (blocker instanceof AbstractQueuedLongSynchronizer lock && lock.tryAcquireSharedNanos(1, 0)) {
                try {
                    return lock.getExclusiveQueuedThreads().contains(writer);
                } finally {
                    lock.releaseShared(1);
                }
            }
        } catch (InterruptedException e) {
            // The interrupt was left by an earlier call, and whoever asks this will ask again.
        }
        return false;
    }
}
