package dev.yonder.objects.refs;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.concurrent.Timer;
import dev.yonder.concurrent.Workers;
import dev.yonder.objects.blank.Blanks;
import java.util.HashMap;
import java.util.Map;

/** Collects garbage for owners that are running out of room. One collection serves all that have asked meanwhile. */
public final class Collector {
    /** However often peers ask, this many times a collection's length pass before the next. */
    private static final int REST = 9;

    @GuardedBy("Collector.class")
    private static Map<ImportTable, Runnable> requests = new HashMap<>();

    @GuardedBy("Collector.class")
    private static boolean scheduled;

    @GuardedBy("Collector.class")
    private static long notBefore = System.nanoTime();

    private Collector() {}

    /** Releases what was dropped from {@code imports}, and then runs {@code answer}. Never blocks. */
    public static void request(ImportTable imports, Runnable answer) {
        if (imports.size() == 0) {
            answer.run();
            return;
        }
        synchronized (Collector.class) {
            requests.put(imports, answer);
            schedule();
        }
    }

    @GuardedBy("Collector.class")
    private static void schedule() {
        if (!scheduled && !requests.isEmpty()) {
            Timer.after(notBefore - System.nanoTime(), () -> Workers.run(Collector::collect));
            scheduled = true;
        }
    }

    private static void collect() {
        long start = System.nanoTime();
        long took = 0;
        try {
            Map<ImportTable, Runnable> served = takeRequests();
            HeapGauge.collect();
            if (Blanks.sweep()) {
                HeapGauge.collect();
            }
            took = System.nanoTime() - start;
            served.forEach((imports, answer) -> {
                imports.releaseUnreachable();
                answer.run();
            });
        } finally {
            synchronized (Collector.class) {
                notBefore = start + (1 + REST) * took;
                scheduled = false;
                schedule();
            }
        }
    }

    private static synchronized Map<ImportTable, Runnable> takeRequests() {
        Map<ImportTable, Runnable> taken = requests;
        requests = new HashMap<>();
        return taken;
    }
}
