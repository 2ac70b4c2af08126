package dev.yonder.dispatch;

import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.AbstractQueuedLongSynchronizer;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Tells whether another thread is waiting for a {@code ReentrantLock}, or a write lock, that this one holds. */
final class LockOwners {
    private LockOwners() {}

    static boolean waitsForAnyThread(@Nullable Thread other) {
        return other != null && LockSupport.getBlocker(other) instanceof AbstractOwnableSynchronizer;
    }

    static boolean waitsForThisThread(@Nullable Thread other) {
        Object blocker = other == null ? null : LockSupport.getBlocker(other);
        try {
            // A synchronizer does not tell its owner, but refuses to tell anyone else about its conditions.
            if (blocker instanceof AbstractQueuedSynchronizer lock) {
                return !lock.hasWaiters(lock.new ConditionObject());
            }
            return blocker instanceof AbstractQueuedLongSynchronizer lock
                    && !lock.hasWaiters(lock.new ConditionObject());
        } catch (IllegalMonitorStateException | UnsupportedOperationException notTheOwner) {
            return false;
        }
    }
}
