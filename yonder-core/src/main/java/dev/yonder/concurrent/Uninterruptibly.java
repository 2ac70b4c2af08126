package dev.yonder.concurrent;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.TimeUnit;

/** Waits that an interrupt does not end, since it would not end the local call either. The flag stays set. */
public final class Uninterruptibly {
    public interface TimedWait {
        boolean await(long time, TimeUnit unit) throws InterruptedException;
    }

    private Uninterruptibly() {}

    /** Returns false if the deadline came first. */
    @CanIgnoreReturnValue
    public static boolean await(TimedWait wait, Deadline deadline) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return wait.await(deadline.remainingNanos(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
