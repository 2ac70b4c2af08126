package arcade;

import dev.yonder.env.DiscreteEnv;
import dev.yonder.env.Env;
import dev.yonder.env.EnvClient;
import dev.yonder.env.EnvServer;
import dev.yonder.env.Envs;
import dev.yonder.env.Reset;
import dev.yonder.env.Spaces;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.examples.CartPole;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.DynamicBoxSpace;
import dev.yonder.wire.space.GraphSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.space.TextSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;

/** Servers of envs for Python to drive, and a client for the envs that Python hosts. */
public final class Arcade {
    private static final String ANY_PORT = "tcp://127.0.0.1:0";

    /** Hosts several envs per client, and returns the address. */
    public String open() {
        CyclicBarrier eight = new CyclicBarrier(8);
        return Envs.builder()
                .hostPerClient("maze", Maze::new)
                .hostPerClient("cartpole", CartPole::new)
                .hostPerClient("mazes", () -> Envs.batch(4, Maze::new))
                .hostPerClient("tally", Tally::new)
                .hostPerClient("meeting", () -> new Meeting(eight))
                .allowOwnMethods()
                .maxCopies(2000)
                .serve(ANY_PORT)
                .address();
    }

    public EnvServer sharedMaze() {
        return Envs.serve(ANY_PORT, "maze", new Maze());
    }

    public EnvServer sharedMazes() {
        return Envs.serve(ANY_PORT, "mazes", Envs.batch(4, Maze::new));
    }

    public EnvServer echo(Space space) {
        return Envs.builder().hostPerClient("echo", () -> new Echo(space)).serve(ANY_PORT);
    }

    public RandomGenerator generator(long seed) {
        return new SplittableRandom(seed);
    }

    public Space same(Space space) {
        return space;
    }

    public Object sample(Space space) {
        return space.sample(new SplittableRandom(1));
    }

    public boolean contains(Space space, Object value) {
        return space.contains(value);
    }

    public List<Space> shortForms() {
        return List.of(
                Spaces.discrete(3),
                BoxSpace.of(DType.UINT8, 0, 255),
                Spaces.multiDiscrete(2, 5),
                Spaces.multiBinary(2, 3),
                Spaces.box(-1, 1, 2),
                Spaces.image(4, 4, 3),
                BoxSpace.of(DType.INT32, -1, 1, 2),
                TextSpace.of(0, 9),
                GraphSpace.of(Spaces.discrete(4), GraphSpace.Count.ANY).withEdges(null, GraphSpace.Count.ANY),
                DynamicBoxSpace.of(DType.FLOAT32, 0, 1, new long[] {1, 1}, new long[] {2, 2}));
    }

    public EnvClient connect(String address) {
        return Envs.connect(address);
    }

    /** Plays the actions from a seed, and returns each observation and reward, then the spaces. */
    public List<Object> play(EnvClient client, long seed, List<Integer> actions) {
        Env<NdArray, Integer> env = client.env("env");
        List<Object> seen =
                new ArrayList<>(List.of(env.reset(Reset.seeded(seed)).observation()));
        for (Integer action : actions) {
            Step<NdArray> step = env.step(action);
            seen.add(List.of(step.observation(), step.reward(), step.isDone(), Map.copyOf(step.info())));
        }
        seen.add(List.of(env.observationSpace(), env.actionSpace()));
        return List.copyOf(seen);
    }

    /** Observes its action, and is rewarded and ends if that is in the space. */
    private record Echo(Space space) implements Env<Object, Object> {
        @Override
        public Space observationSpace() {
            return space;
        }

        @Override
        public Space actionSpace() {
            return space;
        }

        @Override
        public Start<Object> reset(Reset reset) {
            return new Start<>(
                    space instanceof DynamicBoxSpace box
                            ? NdArray.zeros(box.dtype(), box.shapeLow())
                            : space.sample(new SplittableRandom(1)));
        }

        @Override
        public Step<Object> step(Object action) {
            return new Step<>(action, space.contains(action) ? 1 : 0, true, false);
        }
    }

    /** Its step returns only once eight copies are in theirs. */
    private record Meeting(CyclicBarrier all) implements DiscreteEnv<Integer> {
        @Override
        public Space observationSpace() {
            return Spaces.discrete(8);
        }

        @Override
        public int actionCount() {
            return 1;
        }

        @Override
        public Start<Integer> reset(Reset reset) {
            return new Start<>(0);
        }

        @Override
        public Step<Integer> step(int action) {
            try {
                Thread.sleep(2);
                return new Step<>(all.await(30, TimeUnit.SECONDS), 0, false, false);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
