package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Small resources of every kind. They are the ones of the recorded conversation, which {@link Rover} completes. */
final class Samples {
    static final String LOOPBACK = "tcp://127.0.0.1:0";
    static final Space UNIT = BoxSpace.of(DType.FLOAT32, -1, 1, 1);

    private Samples() {}

    static String address(String scheme, Path directory) {
        return scheme.equals("unix") ? "unix://" + directory.resolve("socket") : scheme + "://127.0.0.1:0";
    }

    /** The greatest difference between two images. */
    static int distance(NdArray a, NdArray b) {
        assertThat(a.shape()).isEqualTo(b.shape());
        int[] first = a.toIntArray();
        int[] second = b.toIntArray();
        return IntStream.range(0, first.length)
                .map(i -> Math.abs(first[i] - second[i]))
                .max()
                .orElseThrow();
    }

    /** An env that observes its last action. */
    static class Mirror implements Env<Object, Object> {
        @Override
        public Space observationSpace() {
            return UNIT;
        }

        @Override
        public Space actionSpace() {
            return UNIT;
        }

        @Override
        public Start<Object> reset(Reset reset) {
            return new Start<>(floats(0));
        }

        @Override
        public Step<Object> step(Object action) {
            return new Step<>(action, 0, false, false);
        }
    }

    static final class Fleet implements BatchEnv<NdArray, NdArray> {
        @Override
        public int batchSize() {
            return 3;
        }

        @Override
        public Space observationSpace() {
            return BoxSpace.of(DType.FLOAT32, 0, 9, 3, 2);
        }

        @Override
        public Space actionSpace() {
            return BoxSpace.of(DType.INT64, 0, 1, 3);
        }

        @Override
        public Start<NdArray> reset(Reset reset) {
            long rows = IntStream.range(0, 3).filter(reset::selects).count();
            return new Start<>(NdArray.zeros(DType.FLOAT32, rows, 2));
        }

        @Override
        public BatchStep<NdArray> step(NdArray actions) {
            return new BatchStep<>(
                    floats(1, 1, 1, 1, 1, 1).reshape(3, 2),
                    actions.toFloatArray(),
                    actions.toBooleanArray(),
                    new boolean[3]);
        }
    }

    static class Table implements World {
        @Override
        public double step() {
            return timestep();
        }

        @Override
        public void reset(Reset reset) {}

        @Override
        public Double timestep() {
            return 0.02;
        }
    }

    /** Turns at the speed of its action. */
    static class Joint implements Node {
        private final String name;
        private final World world;
        private float angle;
        private float speed;

        Joint(String name, World world) {
            this.name = name;
            this.world = world;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public World world() {
            return world;
        }

        @Override
        public Space observationSpace() {
            return UNIT;
        }

        @Override
        public Space actionSpace() {
            return UNIT;
        }

        @Override
        public Double controlTimestep() {
            return 0.02;
        }

        @Override
        public Set<Integer> priorities(Phase phase) {
            return switch (phase) {
                case RESET -> Set.of(0);
                case POST_ENVIRONMENT_STEP -> Set.of(0, 10);
                default -> Set.of();
            };
        }

        @Override
        public void reset(int priority, Reset reset) {
            angle = 0;
        }

        @Override
        public void setNextAction(Object action) {
            speed = ((NdArray) action).toFloatArray()[0];
        }

        @Override
        public void postEnvironmentStep(int priority, double dt) {
            angle += priority == 10 ? speed * (float) dt : 0;
        }

        @Override
        public NdArray observation() {
            return floats(angle);
        }

        @Override
        public Double reward() {
            return (double) angle;
        }
    }

    record Body(String name, World world, List<Node> children) implements Node {
        static Body withTwoJoints(World world) {
            return new Body("body", world, List.of(new Joint("left arm", world), new Joint("right", world)));
        }
    }

    static final class Sim extends Mirror {
        private final Node arm = new Joint("arm", new Table());

        @Override
        public Start<Object> reload(Reset reset) {
            return new Start<>(floats(1));
        }

        @Override
        public Double controlTimestep() {
            return 0.02;
        }

        @Override
        public Integer renderFps() {
            return 50;
        }

        @Override
        public World world() {
            return arm.world();
        }

        @Override
        public Node node() {
            return arm;
        }
    }

    /** Steers against what it saw last. */
    static final class Pilot implements Policy<NdArray, NdArray> {
        private float seen;

        @Override
        public Space observationSpace() {
            return UNIT;
        }

        @Override
        public Space actionSpace() {
            return UNIT;
        }

        @Override
        public void reset(Object context, NdArray observation, Reset reset) {
            seen = observation.toFloatArray()[0];
        }

        @Override
        public NdArray action() {
            return floats(-seen);
        }

        @Override
        public void observeTransition(NdArray action, NdArray observation, double dt) {
            seen = observation.toFloatArray()[0];
        }
    }

    static final class Same implements Transformation {
        @Override
        public Object transform(Space source, Object data) {
            return data;
        }

        @Override
        public Space targetSpace(Space source) {
            return source;
        }
    }
}
