package dev.yonder.trials;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.trials.Service.Item;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes calls of every kind and checks each answer. An exercise may fail only if its thread was interrupted. */
final class SoakClient {
    final LongAdder completed = new LongAdder();
    final LongAdder interrupted = new LongAdder();

    private final Supplier<Connection> connector;
    private final int exercisesPerConnection;
    private final Random random;
    private Connection connection;

    /** The client's thread, while it may be interrupted. */
    @GuardedBy("this")
    private Thread exposed;

    @GuardedBy("this")
    private boolean wasHit;

    SoakClient(Supplier<Connection> connector, int exercisesPerConnection, long seed) {
        this.connector = connector;
        this.exercisesPerConnection = exercisesPerConnection;
        this.random = new Random(seed);
    }

    /** Returns its last connection, still open. */
    Connection run(BooleanSupplier goesOn) throws Exception {
        while (true) {
            connection = connector.get();
            Service service = connection.root(Service.class);
            for (int i = 0; i < exercisesPerConnection; i++) {
                if (!goesOn.getAsBoolean()) {
                    return connection;
                }
                attempt(service);
            }
            connection.close();
        }
    }

    synchronized void interrupt() {
        if (exposed != null) {
            wasHit = true;
            exposed.interrupt();
        }
    }

    private void attempt(Service service) throws Exception {
        expose(Thread.currentThread());
        try {
            exercise(service, random.nextInt(1 << 20));
            expose(null);
            completed.increment();
        } catch (InterruptedException | MayHaveRunException | NotRunException e) {
            if (!expose(null) || !connection.isOpen()) {
                throw e;
            }
            interrupted.increment();
        }
    }

    /** Returns whether it was interrupted since the last time, and forgets that. */
    private synchronized boolean expose(Thread thread) {
        boolean hit = wasHit;
        exposed = thread;
        wasHit = false;
        Thread.interrupted();
        return hit;
    }

    private void exercise(Service service, int n) throws InterruptedException, ExecutionException {
        switch (random.nextInt(12)) {
            case 0 -> assertThat(service.add(n, 1)).isEqualTo(n + 1);
            case 1 -> assertThat(nest(service, n, 1 + n % 4)).isEqualTo(n + 1 + n % 4);
            case 2 -> assertThat(service.visit(list -> list.get(1), n)).isEqualTo(n + 1);
            case 3 -> {
                CompletableFuture<Integer> value = new CompletableFuture<>();
                CompletableFuture<Integer> twice = service.twice(value);
                value.complete(n);
                assertThat(twice.get()).isEqualTo(2 * n);
            }
            case 4 -> {
                List<Integer> list = service.listOf(n);
                list.add(7);
                assertThat(list.stream().toList()).containsExactly(n, n + 1, 7);
            }
            case 5 -> {
                List<Item> items = IntStream.range(n, n + n % 50)
                        .mapToObj(number -> new Item(number, "item " + number))
                        .toList();
                assertThat(service.echo(items)).isEqualTo(items);
            }
            case 6 -> {
                int length = random.nextInt(1 << random.nextInt(17));
                int[] numbers = IntStream.range(n, n + length).toArray();
                service.negate(numbers);
                assertThat(numbers)
                        .isEqualTo(IntStream.range(n, n + length).map(i -> -i).toArray());
            }
            case 7 -> assertThat(raised(service, "n" + n)).isEqualTo("n" + n);
            case 8 -> assertThat(service.sleep(n % 20, () -> {})).isEqualTo(n % 20);
            case 9 ->
                assertThat(Yonder.<Service, Integer>chain(
                                service, start -> start.listOf(n).get(1)))
                        .isEqualTo(n + 1);
            case 10 -> {
                List<Integer> list = service.listOf(n);
                List<Integer> hasty = Yonder.oneWay(list);
                IntStream.range(0, 5).forEach(i -> hasty.add(i, i));
                Yonder.flush(hasty);
                assertThat(Yonder.snapshot(list)).containsExactly(0, 1, 2, 3, 4, n, n + 1);
                Yonder.release(list);
            }
            default -> {
                CompletableFuture<Integer> value = new CompletableFuture<>();
                assertThat(service.twice(value).cancel(true)).isTrue();
                value.complete(n);
            }
        }
    }

    private static int nest(Service service, int value, int depth) {
        Thread caller = Thread.currentThread();
        return depth == 0
                ? value
                : service.apply(
                        inner -> {
                            assertThat(Thread.currentThread()).isSameAs(caller);
                            return nest(service, inner + 1, depth - 1);
                        },
                        value);
    }

    private static String raised(Service service, String message) {
        try {
            service.raise(message);
            return "nothing";
        } catch (IllegalStateException e) {
            return e.getMessage();
        }
    }
}
