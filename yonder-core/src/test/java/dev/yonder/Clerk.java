package dev.yonder;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;

/** A desk whose calls stay inside for as long as a test wants, and which remembers what happened there. */
class Clerk implements Desk {
    /** The names of the calls that have started, in order, and what else befell them. */
    final List<String> log = new CopyOnWriteArrayList<>();

    final Map<String, Thread> threads = new ConcurrentHashMap<>();

    private final Map<String, CompletableFuture<String>> releases = new ConcurrentHashMap<>();

    CompletableFuture<String> releaseOf(String name) {
        // The time limit frees the threads of a test that has failed.
        return releases.computeIfAbsent(name, key -> new CompletableFuture<String>().orTimeout(1, TimeUnit.MINUTES));
    }

    void release(String name) {
        releaseOf(name).complete(name);
    }

    void await(String... entries) {
        Peers.eventually("the log has " + List.of(entries), () -> log.containsAll(List.of(entries)));
    }

    @Override
    public int add(int a, int b) {
        return a + b;
    }

    @Override
    public String note(String name) {
        threads.put(name, Thread.currentThread());
        log.add(name);
        return name;
    }

    @Override
    public String hold(String name) {
        releaseOf(note(name)).join();
        if (Thread.interrupted()) {
            log.add(name + " interrupted");
        }
        return name;
    }

    @Override
    public String holdInterruptibly(String name) throws InterruptedException {
        try {
            return releaseOf(note(name)).get();
        } catch (InterruptedException e) {
            log.add(name + " interrupted");
            throw e;
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String holdIo(String name) {
        return hold(name);
    }

    @Override
    public CompletableFuture<String> holdAsync(String name) {
        return CompletableFuture.completedFuture(hold(name));
    }

    @Override
    public CompletableFuture<String> later(String name) {
        CompletableFuture<String> release = releases.computeIfAbsent(name, key -> new CompletableFuture<>());
        note(name);
        return release;
    }

    @Override
    public int apply(IntUnaryOperator callback, int value) {
        return callback.applyAsInt(value);
    }

    @Override
    public void holdThenRun(String name, Runnable callback) {
        hold(name);
        try {
            callback.run();
        } catch (RuntimeException e) {
            log.add(name + " got " + e.getClass().getSimpleName());
        }
    }

    @Override
    public void holdThenFill(String name, byte[] bytes) {
        hold(name);
        Arrays.fill(bytes, (byte) 1);
    }
}
