package dev.yonder.concurrent;

import java.util.ArrayList;
import java.util.List;
import org.jetbrains.lincheck.Lincheck;

/** Runs a scenario under Lincheck's model checker, which chooses where its threads take turns. */
public final class Interleavings {
    private static final int COUNT = Integer.getInteger("interleavings", 100);

    private Interleavings() {}

    /** The scenario runs many times, so it must make all of its objects itself. */
    public static void check(Runnable scenario) {
        Lincheck.runConcurrentTest(COUNT, scenario);
    }

    /** Runs each action on a thread of its own, and waits for them all. */
    public static void race(Runnable... actions) {
        List<Thread> threads = new ArrayList<>();
        for (Runnable action : actions) {
            threads.add(start(action));
        }
        threads.forEach(Interleavings::join);
    }

    public static Thread start(Runnable action) {
        Thread thread = new Thread(action);
        thread.start();
        return thread;
    }

    public static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
