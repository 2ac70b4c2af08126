package dev.yonder.bench.child;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs each of several loads on a thread of its own. The threads last, so that their CPU time can be read. */
public final class Crowd implements Load {
    private final List<Load> loads;
    private final List<Lap> parts;
    private final ExecutorService threads;

    /** Takes one load for each thread. */
    public Crowd(List<Load> loads) {
        this.loads = loads;
        parts = Stream.generate(Lap::new).limit(loads.size()).toList();
        threads = Executors.newFixedThreadPool(loads.size());
    }

    @Override
    public void run(Lap lap) throws InterruptedException, ExecutionException {
        List<Callable<Lap>> tasks = IntStream.range(0, loads.size())
                .<Callable<Lap>>mapToObj(i -> () -> {
                    Lap part = parts.get(i);
                    part.startAsPartOf(lap);
                    loads.get(i).run(part);
                    return part;
                })
                .toList();
        for (Future<Lap> part : threads.invokeAll(tasks)) {
            lap.add(part.get());
        }
    }
}
