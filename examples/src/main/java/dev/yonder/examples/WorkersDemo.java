package dev.yonder.examples;

import dev.yonder.Yonder;
import dev.yonder.api.WorkerPool;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;

/** Counts primes on a pool of two workers, although one part of the job crashes its JVM and another never ends. */
public final class WorkersDemo {
    private static final int PARTS = 40;
    private static final int PART_SIZE = 100_000;
    private static final int CRASHES = 8;
    private static final int NEVER_ENDS = 20;
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private WorkersDemo() {}

    private record Outcome(int part, CompletableFuture<Long> primes) {}

    public static void main(String[] args) throws InterruptedException {
        System.out.printf("Counting the primes below %,d in %d parts, on two worker JVMs.%n", PARTS * PART_SIZE, PARTS);
        try (WorkerPool pool = Yonder.worker().pool(2)) {
            BlockingQueue<Outcome> ended = new LinkedBlockingQueue<>();
            for (int i = 0; i < PARTS; i++) {
                int part = i;
                report(part, pool.submit(() -> countWithFaults(part), TIMEOUT), ended);
            }
            long primes = 0;
            int done = 0;
            while (done < PARTS) {
                Outcome outcome = ended.take();
                int part = outcome.part();
                try {
                    primes += outcome.primes().get();
                    done++;
                } catch (ExecutionException e) {
                    System.out.printf("\rPart %d failed: %s%n", part, e.getCause());
                    // The pool never repeats a task. This job knows that it is safe to.
                    report(part, pool.submit(() -> count(part)), ended);
                }
                System.out.printf("\r[%s%s] %d of %d", "#".repeat(done), ".".repeat(PARTS - done), done, PARTS);
                System.out.flush();
            }
            System.out.printf(
                    "%nThere are %,d. The failed parts were submitted again, without their faults.%n", primes);
        }
    }

    private static void report(int part, CompletableFuture<Long> primes, BlockingQueue<Outcome> ended) {
        var unused = primes.whenComplete((count, failure) -> ended.add(new Outcome(part, primes)));
    }

    private static long countWithFaults(int part) {
        if (part == CRASHES) {
            Runtime.getRuntime().halt(134);
        }
        if (part == NEVER_ENDS) {
            while (true) {
                Thread.onSpinWait();
            }
        }
        return count(part);
    }

    private static long count(int part) {
        return IntStream.range(part * PART_SIZE, (part + 1) * PART_SIZE)
                .filter(WorkersDemo::isPrime)
                .count();
    }

    private static boolean isPrime(int number) {
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return number > 1;
    }
}
