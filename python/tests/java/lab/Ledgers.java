package lab;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Dispatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Java's side of the tests of partner threads: a service that keeps state in its thread, and callers of one. */
public final class Ledgers {
    public interface Ledger {
        /** Takes a lock, opens a transaction, and returns the one that was open on this thread, or 0. */
        int begin(int transaction);

        /** Frees the lock, and returns the transaction that was open. */
        int commit();

        /** Opens a transaction that nobody will commit, and returns the one that was open, or 0. */
        int litter(int transaction);
    }

    /** A Python service, of whose methods Java does not wait for one. */
    public interface Diary {
        CompletableFuture<Integer> litter(int transaction);

        int apply(Supplier<Integer> callback);
    }

    public static final class ThreadLedger implements Ledger {
        private final ThreadLocal<Integer> open = ThreadLocal.withInitial(() -> 0);
        private final List<ReentrantLock> locks =
                List.of(new ReentrantLock(), new ReentrantLock(), new ReentrantLock(), new ReentrantLock());
        private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

        @Override
        public int begin(int transaction) {
            locks.get(transaction % locks.size()).lock();
            return litter(transaction);
        }

        @Override
        public int commit() {
            int transaction = litter(0);
            locks.get(transaction % locks.size()).unlock();
            return transaction;
        }

        @Override
        public int litter(int transaction) {
            threads.add(Thread.currentThread());
            int before = open.get();
            open.set(transaction);
            return before;
        }
    }

    private ThreadLedger served = new ThreadLedger();

    public Lab.Site open() {
        served = new ThreadLedger();
        return new Lab.Site(Yonder.builder().dispatcher(Dispatcher.threaded()).serve("tcp://127.0.0.1:0", served));
    }

    /** How many of the threads that the newest ledger has run on are still alive. */
    public long liveThreads() {
        return served.threads.stream().filter(Thread::isAlive).count();
    }

    public ReentrantLock newLock() {
        return new ReentrantLock();
    }

    public Connection connect(String address) {
        return Yonder.connect(address);
    }

    public Ledger ledger(Connection connection) {
        return connection.root(Ledger.class);
    }

    /** Returns how many transactions went wrong. */
    public int transact(Ledger ledger, int threads, int each) throws InterruptedException, ExecutionException {
        List<FutureTask<Integer>> callers = new ArrayList<>();
        for (int thread = 0; thread < threads; thread++) {
            int first = 1 + thread * each;
            callers.add(new FutureTask<>(() -> transactFrom(ledger, first, each)));
        }
        callers.forEach(caller -> new Thread(caller).start());
        int wrong = 0;
        for (FutureTask<Integer> caller : callers) {
            wrong += caller.get();
        }
        return wrong;
    }

    /** Returns how many of these short-lived threads found another's transaction, or lost their own. */
    public int litter(Ledger ledger, int threads) throws InterruptedException, ExecutionException {
        int wrong = 0;
        for (int thread = 1; thread <= threads; thread++) {
            int transaction = thread;
            FutureTask<Boolean> caller =
                    new FutureTask<>(() -> ledger.litter(transaction) == 0 && ledger.litter(-1) == transaction);
            new Thread(caller).start();
            wrong += caller.get() ? 0 : 1;
        }
        return wrong;
    }

    /** Returns what each of three calls found open. The second is made, and waited for, inside a callback. */
    public List<Integer> litterInCallback(String address) {
        try (Connection connection = Yonder.connect(address)) {
            Diary diary = connection.root(Diary.class);
            CompletableFuture<Integer> first = diary.litter(1);
            int second = diary.apply(() -> diary.litter(2).join());
            return List.of(first.join(), second, diary.litter(3).join());
        }
    }

    private static int transactFrom(Ledger ledger, int first, int count) {
        int wrong = 0;
        for (int transaction = first; transaction < first + count; transaction++) {
            int leftover = ledger.begin(transaction);
            if (transaction % 23 == 0) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(3));
            }
            wrong += ledger.commit() == transaction && leftover == 0 ? 0 : 1;
        }
        return wrong;
    }
}
