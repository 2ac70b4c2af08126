package dev.yonder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yonder.api.Dispatcher;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.TypeRef;
import dev.yonder.concurrent.Threads;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each thread that calls has one thread of the peer to itself. */
class PartnerThreadsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface Notebook {
        void note(String text);

        CompletableFuture<String> noteLater(String text);

        Notebook self();

        /** What this thread has noted. */
        String read();

        /** Returns what this thread has noted once the callback is over. */
        String around(Runnable callback);
    }

    static class ThreadsNotebook implements Notebook {
        private final ThreadLocal<String> notes = ThreadLocal.withInitial(() -> "");

        @Override
        public void note(String text) {
            notes.set(notes.get() + text);
        }

        @Override
        public CompletableFuture<String> noteLater(String text) {
            note(text);
            return CompletableFuture.completedFuture(read());
        }

        @Override
        public Notebook self() {
            return this;
        }

        @Override
        public String read() {
            return notes.get();
        }

        @Override
        public String around(Runnable callback) {
            callback.run();
            return read();
        }
    }

    private static YonderBuilder threaded() {
        return Yonder.builder().dispatcher(Dispatcher.threaded());
    }

    private static long partners() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("yonder-partner"))
                .count();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp://127.0.0.1:0", "unix://DIR/s", "shm://DIR/s", "memory://ledger"})
    void aTransactionAndALockLastAcrossCalls(String address, @TempDir Path directory) throws InterruptedException {
        Server server = peers.add(threaded().serve(address.replace("DIR", directory.toString()), new Ledger()));

        assertThat(Ledger.countWrong(peers.connect(server).root(Ledger.class), Thread::new, 50))
                .isZero();
    }

    @Test
    void aGuardLetsInTheOwnerOfTheLockThatItsHolderWaitsFor() throws InterruptedException {
        assertThat(Ledger.countWrong(peers.proxy(Ledger.class, new Ledger()), Thread::new, 50))
                .isZero();
    }

    interface Shelf {
        void borrow();

        void giveBack();

        void rearrange();

        int count();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @SuppressWarnings("LockNotBeforeTry") // The lock is kept from one call to the next.
    void aGuardLetsInAReaderThatItsHolderWaitsForAndNobodyElse(boolean isFair) {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(isFair);
        Shelf shelf = peers.proxy(Shelf.class, new Shelf() {
            private int rearranged;

            @Override
            public void borrow() {
                lock.readLock().lock();
            }

            @Override
            public void giveBack() {
                lock.readLock().unlock();
            }

            @Override
            public void rearrange() {
                lock.writeLock().lock();
                rearranged++;
                lock.writeLock().unlock();
            }

            @Override
            public int count() {
                return rearranged;
            }
        });
        Shelf limited = Yonder.withTimeout(shelf, Duration.ofSeconds(20));

        shelf.borrow();
        Caller<Boolean> writer = Caller.of(shelf::rearrange);
        Peers.eventually("the writer waits", lock::hasQueuedThreads);
        Caller<Integer> bystander = new Caller<>(shelf::count);
        Peers.eventually(
                "the bystander waits", () -> peers.serverEnd().statistics().servedCalls() == 2);
        assertThat(limited.count()).isZero();
        limited.giveBack();

        assertThat(writer.result()).isTrue();
        assertThat(bystander.result()).isEqualTo(1);
        assertThat(lock.getReadLockCount()).isZero();
    }

    @Test
    void aVirtualThreadsPartnerIsVirtual() throws InterruptedException {
        ThreadFactory virtual = Threads.virtualFactory();
        assumeTrue(virtual != null, "this JVM has virtual threads");
        Ledger ledger = peers.proxy(threaded(), Ledger.class, new Ledger());

        assertThat(Ledger.countWrong(ledger, virtual, 50)).isZero();
        assertThat(ledger.isOnVirtualThread()).isFalse();
        assertThat(CompletableFuture.supplyAsync(
                                ledger::isOnVirtualThread,
                                work -> virtual.newThread(work).start())
                        .join())
                .isTrue();
    }

    @Test
    void aServersThreadsHavePartnersInTheClient() throws InterruptedException {
        CompletableFuture<Ledger> received = new CompletableFuture<>();
        peers.proxy(new TypeRef<Consumer<Ledger>>() {}, received::complete).accept(new Ledger());

        assertThat(Ledger.countWrong(received.join(), Thread::new, 50)).isZero();
    }

    @Test
    void aPartnerEndsWithItsThreadAndLeavesNothingBehind() throws InterruptedException {
        Ledger ledger = peers.proxy(Yonder.builder().maxPartnerThreads(100), Ledger.class, new Ledger());
        assertThat(partners()).as("partners before the first call").isZero();

        assertThat(Ledger.countLeftovers(ledger, Thread::new, 300)).isZero();

        Peers.eventually("every partner has ended", () -> partners() == 0);
    }

    @Test
    void everyKindOfCallSharesThePartner() {
        Function<Notebook, String> scene = notebook -> {
            notebook.note("a");
            var unused = notebook.noteLater("b");
            Notebook hasty = Yonder.isProxy(notebook) ? Yonder.oneWay(notebook) : notebook;
            IntStream.range(0, 5).forEach(i -> hasty.note("c"));
            String chained = Yonder.isProxy(notebook)
                    ? Yonder.chain(notebook, first -> first.self().read())
                    : notebook.read();
            return chained + " "
                    + notebook.around(() -> {
                        notebook.note(notebook.noteLater("d").join());
                        var unusedToo = notebook.noteLater("e");
                        IntStream.range(0, 5).forEach(i -> hasty.note("f"));
                    });
        };
        for (Dispatcher dispatcher : List.of(Dispatcher.shared(), Dispatcher.threaded())) {
            Notebook remote =
                    peers.proxy(Yonder.builder().dispatcher(dispatcher), Notebook.class, new ThreadsNotebook());

            assertThat(scene.apply(remote)).isEqualTo(scene.apply(new ThreadsNotebook()));
        }
    }

    @Test
    void callsMadeInACallbackDoNotRunInsideOneAnother() {
        Desk other = peers.proxy(Desk.class, new Clerk());
        Notebook notebook = peers.proxy(Notebook.class, new ThreadsNotebook() {
            @Override
            public CompletableFuture<String> noteLater(String text) {
                Peers.eventually(
                        "the next call has arrived",
                        () -> Yonder.caller().orElseThrow().statistics().servedCalls() == 3);
                other.add(1, 2);
                return super.noteLater(text);
            }
        });

        String notes = notebook.around(() -> {
            var unused = notebook.noteLater("a");
            notebook.note("b");
        });

        assertThat(notes).isEqualTo("ab");
    }

    @Test
    void aBusyThreadKeepsNoOtherFromASharedOneWayProxy() {
        Notebook hasty = Yonder.oneWay(peers.proxy(Notebook.class, new ThreadsNotebook()));
        AtomicBoolean isOver = new AtomicBoolean();
        CountDownLatch isBusy = new CountDownLatch(1000);
        Caller<Boolean> busy = Caller.of(() -> {
            for (; !isOver.get(); isBusy.countDown()) {
                hasty.note("");
            }
        });
        Peers.eventually("it is busy", () -> isBusy.getCount() == 0);

        Thread.currentThread().interrupt();
        hasty.note("mine");
        Yonder.flush(hasty);
        assertThat(Thread.interrupted()).isTrue();
        isOver.set(true);

        assertThat(hasty.read()).isEqualTo("mine");
        busy.result();
        Yonder.flush(hasty);
    }

    @Test
    void aCallBehindItsOwnThreadsDeadlockFails() {
        Desk desk = peers.proxy(threaded().maxStuck(Duration.ofMillis(100)), Desk.class, new Clerk() {
            @Override
            public void holdThenRun(String name, Runnable callback) {
                callback.run();
            }
        });
        Object monitor = new Object();
        Desk hasty = Yonder.oneWay(desk);

        synchronized (monitor) {
            hasty.holdThenRun("", () -> {
                synchronized (monitor) {
                    monitor.notifyAll();
                }
            });
            assertThatThrownBy(() -> desk.add(1, 2))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("itself waiting for this peer");
        }
        Yonder.flush(hasty);
    }

    @Test
    void threadsThatShareAOneWayProxyKeepTheirOwnPartners() {
        Notebook notebook = peers.proxy(Notebook.class, new ThreadsNotebook());
        Notebook hasty = Yonder.oneWay(notebook);

        var callers = Stream.of("a", "b", "c")
                .map(letter -> new Caller<>(() -> {
                    IntStream.range(0, 200).forEach(i -> hasty.note(letter));
                    return notebook.read();
                }))
                .toList();

        assertThat(callers).map(Caller::result).containsExactly("a".repeat(200), "b".repeat(200), "c".repeat(200));
    }

    @Test
    void afterATimeoutTheNextCallWaitsBehindTheAbandonedOne() {
        Clerk clerk = new Clerk();
        Desk desk = peers.proxy(threaded(), Desk.class, clerk);
        Caller<Boolean> caller = Caller.of(() -> {
            assertThatThrownBy(() -> desk.hold("first")).hasCauseInstanceOf(InterruptedException.class);
            Thread.interrupted();
            assertThatThrownBy(() ->
                            Yonder.withTimeout(desk, Duration.ofMillis(50)).note("dropped"))
                    .isInstanceOf(TimedOutException.class);
            desk.note("second");
        });
        clerk.await("first");
        caller.interrupt();
        Peers.eventually(
                "the last call has arrived",
                () -> peers.serverEnd().statistics().incoming().calls() == 5);
        assertThat(clerk.log).containsExactly("first");

        clerk.release("first");

        caller.result();
        assertThat(clerk.log).containsExactly("first", "second");
        assertThat(clerk.threads.get("second")).isSameAs(clerk.threads.get("first"));
    }

    @SuppressWarnings("LockNotBeforeTry") // The calls to unlock are part of what is tested.
    @Test
    void locksAndThreadLocalsCanBeServed() {
        ReentrantLock original = new ReentrantLock();
        ReentrantLock lock = peers.proxy(ReentrantLock.class, original);
        ThreadLocal<String> name = peers.proxy(new TypeRef<ThreadLocal<String>>() {}, new ThreadLocal<>());

        lock.lock();
        name.set("mine");

        assertThat(lock.tryLock()).isTrue();
        assertThat(lock.getHoldCount()).isEqualTo(2);
        assertThat(name.get()).isEqualTo("mine");
        assertThat(new Caller<>(() -> lock.tryLock() + " " + name.get()).result())
                .isEqualTo("false null");
        lock.unlock();
        lock.unlock();
        assertThat(original.isLocked()).isFalse();
    }

    @Test
    void theLimitRefusesByName() {
        Notebook notebook = peers.proxy(Yonder.builder().maxPartnerThreads(1), Notebook.class, new ThreadsNotebook());
        notebook.note("a");

        new Caller<>(notebook::read)
                .assertFails()
                .isInstanceOf(OverloadedException.class)
                .hasMessageContaining("maxPartnerThreads (1)");
        assertThat(notebook.read()).isEqualTo("a");
    }

    @Test
    void pooledThreadsNeedNoPartners() {
        Desk desk = peers.proxy(Yonder.builder().dispatcher(Dispatcher.pooled()), Desk.class, new Clerk());

        assertThat(desk.add(1, 2)).isEqualTo(3);
        assertThat(partners()).isZero();
    }

    @Test
    void aFactoryMakesTheThreadsWithEveryDispatcher() {
        for (Dispatcher dispatcher : List.of(Dispatcher.shared(), Dispatcher.pooled(), Dispatcher.async())) {
            Clerk clerk = new Clerk();
            Desk desk = peers.proxy(
                    Yonder.builder().dispatcher(dispatcher).threadFactory(body -> new Thread(body, "own")),
                    Desk.class,
                    clerk);

            desk.note("blocking");
            clerk.release("async");
            desk.later("async").join();

            assertThat(clerk.threads.values())
                    .hasSize(2)
                    .allMatch(thread -> thread.getName().equals("own"));
        }
    }

    @Test
    void aCallRunsWithAContextLoaderThatSeesTheService() throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        try (URLClassLoader sighted = new URLClassLoader("sighted", new URL[0], outer);
                URLClassLoader blind = new URLClassLoader("blind", new URL[0], null)) {
            for (ClassLoader loader : List.of(sighted, blind)) {
                thread.setContextClassLoader(loader);
                Supplier<String> name =
                        () -> Thread.currentThread().getContextClassLoader().getName();
                Server server =
                        peers.add(Yonder.builder().serve(Peers.ANY_PORT, new TypeRef<Supplier<String>>() {}, name));
                thread.setContextClassLoader(outer);

                assertThat(peers.connect(server)
                                .root(new TypeRef<Supplier<String>>() {})
                                .get())
                        .isEqualTo(
                                loader == sighted
                                        ? "sighted"
                                        : getClass().getClassLoader().getName());
            }
        } finally {
            thread.setContextClassLoader(outer);
        }
    }

    @Test
    void aFactorysThreadInheritsNothingFromAnotherCaller() {
        @SuppressWarnings("unchecked")
        ThreadLocal<String> user = peers.proxy(
                Yonder.builder().threadFactory(Executors.defaultThreadFactory()),
                ThreadLocal.class,
                new InheritableThreadLocal<String>());

        for (int round = 0; round < 20; round++) {
            // After a run of calls it is this thread's partner that reads the next, and starts a partner for it.
            IntStream.range(0, 20).forEach(i -> user.set("first"));
            assertThat(new Caller<>(user::get).result()).isNull();
        }
    }
}
