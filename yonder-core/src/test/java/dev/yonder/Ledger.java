package dev.yonder;

import dev.yonder.concurrent.Threads;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keeps a transaction in its thread and a lock from one call to the next, as a database's driver does. */
public class Ledger {
    private final ThreadLocal<String> open = new ThreadLocal<>();
    private final ReentrantLock[] locks =
            Stream.generate(ReentrantLock::new).limit(4).toArray(ReentrantLock[]::new);

    /** Returns the transaction that was open in this thread, which should be none. */
    public String begin(String name, int row) {
        String leftover = open.get();
        open.set(name);
        locks[row % locks.length].lock();
        return leftover;
    }

    public String current() {
        return open.get();
    }

    public String commit(int row) {
        locks[row % locks.length].unlock();
        String name = open.get();
        open.remove();
        return name;
    }

    /** Leaves something behind, and returns what an earlier caller has. */
    public String litter(String name) {
        String leftover = open.get();
        open.set(name);
        return leftover;
    }

    public boolean isOnVirtualThread() {
        return Threads.isVirtual(Thread.currentThread());
    }

    /** Has 16 threads run that many transactions each, and returns how many went wrong. */
    public static int countWrong(Ledger ledger, ThreadFactory threads, int each) throws InterruptedException {
        AtomicInteger right = new AtomicInteger();
        List<Thread> all = IntStream.range(0, 16)
                .mapToObj(number -> threads.newThread(() -> {
                    for (int i = 0; i < each; i++) {
                        String name = number + "/" + i;
                        String leftover = ledger.begin(name, i);
                        // Some pauses are long enough for a connection to fall idle.
                        LockSupport.parkNanos(i % 1000 == number ? 50_000_000 : i % 10 == 0 ? 10_000 : 0);
                        boolean isOwn = leftover == null && name.equals(ledger.current());
                        right.addAndGet(name.equals(ledger.commit(i)) && isOwn ? 1 : 0);
                    }
                }))
                .toList();
        all.forEach(Thread::start);
        for (Thread thread : all) {
            thread.join();
        }
        return 16 * each - right.get();
    }

    /** Has that many threads each make one call and end, and returns how many saw another's leftovers. */
    public static int countLeftovers(Ledger ledger, ThreadFactory threads, int count) throws InterruptedException {
        AtomicInteger clean = new AtomicInteger();
        for (int i = 0; i < count; i++) {
            Thread thread = threads.newThread(() -> clean.addAndGet(ledger.litter("mine") == null ? 1 : 0));
            thread.start();
            thread.join();
        }
        return count - clean.get();
    }
}
