package dev.yonder.dispatch;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One wait of a program's thread that only another thread's signal ends: for a lock, a permit, a latch, a queue or a
 * {@code notify}. A wait for work that is under way, such as a future or a process, is not one.
 *
 * @param place the JDK's method that the program called, such as {@code Semaphore.acquire}
 * @param number tells it from the thread's next wait at that place
 */
record SignalWait(String place, long number) {
    private static final Pattern JDK = Pattern.compile("(java|jdk|sun)\\..*");
    private static final Pattern SYNCHRONIZER = Pattern.compile("java\\.lang\\.Object|java\\.util\\.concurrent\\..*"
            + "(Lock|LockView|ConditionObject|Semaphore|Latch|Barrier|Phaser|Exchanger|Queue|Deque)");

    /** The one that {@code thread} is in just now, if any. */
    static @Nullable SignalWait of(@Nullable Thread thread) {
        if (thread == null
                || (thread.getState() != Thread.State.WAITING && thread.getState() != Thread.State.TIMED_WAITING)) {
            return null;
        }
        StackTraceElement called = null;
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (!JDK.matcher(frame.getClassName()).matches()) {
                break;
            }
            called = frame;
        }
        if (called == null || !SYNCHRONIZER.matcher(called.getClassName()).matches()) {
            return null;
        }
        String type = called.getClassName().replaceAll(".*[.$]", "");
        return new SignalWait(type + "." + called.getMethodName(), waitsSoFar(thread));
    }

    /** The JVM keeps no such count for a virtual thread. */
    @SuppressWarnings("deprecation") // Java 17 has no threadId.
    private static long waitsSoFar(Thread thread) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
        return info == null ? 0 : info.getWaitedCount();
    }
}
