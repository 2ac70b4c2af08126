package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.TimedOutException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.dispatch.DedicatedThread;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    @Test
    void linkedResourcesKeepOneThreadWhoeverCallsAndAreClosedOnIt() throws Exception {
        AtomicInteger closed = new AtomicInteger();
        World world = new Samples.Table() {
            private int steps;

            @Override
            public double step() {
                threads.add(Thread.currentThread());
                return ++steps;
            }
        };
        Node joint = new Samples.Joint("joint", world) {
            @Override
            public NdArray observation() {
                threads.add(Thread.currentThread());
                return super.observation();
            }

            @Override
            public void close() {
                threads.add(Thread.currentThread());
                closed.incrementAndGet();
            }
        };
        try (EnvServer server =
                        Envs.builder().host("joint", joint).host("world", world).serve(Samples.LOOPBACK);
                EnvClient shared = Envs.connect(server.address());
                EnvClient own = Envs.connect(server.listen("memory://threads"))) {
            together(Stream.of(shared, shared, own).<Runnable>map(client -> () -> {
                for (int i = 0; i < 1000; i++) {
                    client.world("world").step();
                    client.node("joint").observation();
                }
            }));
            assertThat(own.world("world").step()).isEqualTo(3001);
        }

        assertThat(closed).hasValue(1);
        assertThat(threads).singleElement().matches(thread -> !thread.isAlive());
    }

    @Test
    void differentGroupsRunAtOnceAlsoOnALinkThatOneOfThemWasReading() {
        CyclicBarrier both = new CyclicBarrier(2);
        Supplier<Resource> meeting = () -> onStep(action -> {
            if (action.equals("meet")) {
                both.await(60, TimeUnit.SECONDS);
            }
            return action;
        });
        try (EnvServer server = Envs.builder()
                        .host("a", meeting.get())
                        .host("b", meeting.get())
                        .serve(Samples.LOOPBACK);
                EnvClient client = Envs.connect(server.address())) {
            for (int round = 0; round < 20; round++) {
                for (int i = 0; i < 5 * DedicatedThread.STREAK; i++) {
                    client.env("a").step("alone");
                }
                together(Stream.of("a", "b")
                        .map(name ->
                                () -> assertThat(client.env(name).step("meet").observation())
                                        .isEqualTo("meet")));
            }
        }
    }

    @Test
    void aCallThatTimesOutLeavesTheConnectionUsable() {
        Semaphore gate = new Semaphore(0);
        Resource slow = onStep(action -> {
            gate.acquire();
            return action;
        });
        try (EnvServer server = Envs.serve(Samples.LOOPBACK, "slow", slow);
                EnvClient client = Envs.connect(server.address())) {
            Deadline soon = Deadline.after(Duration.ofMillis(50));
            assertThatThrownBy(() -> soon.compute(() -> client.env("slow").step("late")))
                    .isInstanceOf(TimedOutException.class);
            gate.release(2);

            assertThat(client.env("slow").step("next").observation()).isEqualTo("next");
        }
    }

    @Test
    void aResetWhoseCallerGaveUpStillTellsOfItsNewSpace() {
        Thread caller = Thread.currentThread();
        Semaphore gaveUp = new Semaphore(0);
        Rover slow = new Rover() {
            @Override
            public Start<Map<String, NdArray>> reset(Reset reset) {
                caller.interrupt();
                gaveUp.acquireUninterruptibly();
                return super.reset(reset);
            }
        };
        try (EnvServer server = Envs.serve(Samples.LOOPBACK, "slow", slow);
                EnvClient client = Envs.connect(server.address())) {
            Env<Object, NdArray> rover = client.env("slow");
            assertThatThrownBy(() -> rover.reset(Reset.DEFAULT.with("top_speed", 2.0)))
                    .isInstanceOf(MayHaveRunException.class);
            assertThat(Thread.interrupted()).isTrue();
            gaveUp.release();
            rover.step(floats(0, 0));

            assertThat(rover.actionSpace()).isEqualTo(BoxSpace.of(DType.FLOAT32, -2, 2, 2));
        }
    }

    @Test
    void anEnvMayCallItselfThroughAClient() {
        AtomicReference<EnvClient> loop = new AtomicReference<>();
        Resource env = onStep(action -> {
            threads.add(Thread.currentThread());
            return action.equals("outer")
                    ? loop.get().env("env").step(floats(1)).observation()
                    : action;
        });
        try (EnvServer server = Envs.serve(Samples.LOOPBACK, "env", env);
                EnvClient client = Envs.connect(server.address())) {
            loop.set(client);

            assertThat(client.env("env").step("outer").observation()).isEqualTo(floats(1));
            assertThat(threads).hasSize(1);
        }
    }

    private interface Behaviour {
        Object observe(Object action) throws Exception;
    }

    private static Resource onStep(Behaviour behaviour) {
        return new Samples.Mirror() {
            @Override
            public Step<Object> step(Object action) {
                try {
                    return super.step(behaviour.observe(action));
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            }
        };
    }

    private static void together(Stream<Runnable> work) {
        CompletableFuture.allOf(work.map(body -> CompletableFuture.runAsync(body, task -> new Thread(task).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
