package dev.yonder.bench.workers;

import dev.yonder.Yonder;
import dev.yonder.api.Task;
import dev.yonder.api.WorkerPool;
import dev.yonder.bench.child.Driver;
import dev.yonder.bench.child.Load;
import dev.yonder.bench.harness.Lab;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** The owner of a pool in the workers suite. */
final class WorkersMain {
    private static final int PARTS = 32;
    private static final int PART_SIZE = 31_250;
    private static final int PRIMES_BELOW_A_MILLION = 78_498;

    private WorkersMain() {}

    /** Takes the number of workers, which end with this process. */
    public static void main(String[] arguments) {
        WorkerPool pool =
                Yonder.worker().jvmFlags(Lab.STEADY_HEAP.toArray(String[]::new)).pool(Integer.parseInt(arguments[0]));
        Driver.drive(workload -> workload.equals(WorkersSuite.EMPTY) ? empty(pool) : primes(pool));
    }

    private static Load empty(WorkerPool pool) {
        return Load.of(
                (sequence, thorough) -> Load.check(pool.submit(() -> sequence).get() == sequence, "the task's number"));
    }

    private static Load primes(WorkerPool pool) {
        List<Task<Integer>> parts = IntStream.range(0, PARTS)
                .<Task<Integer>>mapToObj(part -> () -> countPrimes((PARTS - 1 - part) * PART_SIZE))
                .toList();
        return Load.of((sequence, thorough) -> {
            int count = 0;
            for (Future<Integer> part : pool.invokeAll(parts)) {
                count += part.get();
            }
            Load.check(count == PRIMES_BELOW_A_MILLION, "the number of primes");
        });
    }

    private static int countPrimes(int from) {
        int count = 0;
        for (int n = Math.max(2, from); n < from + PART_SIZE; n++) {
            int divisor = 2;
            while (divisor * divisor <= n && n % divisor != 0) {
                divisor++;
            }
            count += divisor * divisor > n ? 1 : 0;
        }
        return count;
    }
}
