package dev.yonder.bench.env;

import dev.yonder.env.BatchEnv;
import dev.yonder.env.BatchStep;
import dev.yonder.env.Reset;
import dev.yonder.env.Spaces;
import dev.yonder.env.Start;
import dev.yonder.wire.space.Space;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Gymnasium's {@code CartPole-v1} as one batch, with the state of all rows in arrays, as its NumPy version has it. */
public final class CartPoles implements BatchEnv<float[], long[]> {
    private static final int NUMBERS = 4;
    private static final double TRACK_END = 2.4;
    private static final double FALLEN = Math.toRadians(12);
    private static final double HALF_POLE = 0.5;
    private static final double GRAVITY = 9.8;
    private static final double POLE_MASS = 0.1;
    private static final double TOTAL_MASS = 1.0 + POLE_MASS;
    private static final double LEVER = POLE_MASS * HALF_POLE / TOTAL_MASS;
    private static final double PUSH = 10;
    private static final double TIMESTEP = 0.02;
    private static final int TIME_LIMIT = 500;

    private final int rows;
    /** The position, speed, angle and spin of each row. */
    private final double[] state;

    private final int[] steps;
    private final float[] observations;
    private final float[] rewards;
    private final boolean[] terminated;
    private final boolean[] truncated;
    private RandomGenerator random = new SplittableRandom();

    /** Makes that many cart-poles. */
    public CartPoles(int rows) {
        this.rows = rows;
        this.state = new double[rows * NUMBERS];
        this.steps = new int[rows];
        this.observations = new float[rows * NUMBERS];
        this.rewards = new float[rows];
        this.terminated = new boolean[rows];
        this.truncated = new boolean[rows];
        Arrays.fill(rewards, 1);
    }

    @Override
    public int batchSize() {
        return rows;
    }

    @Override
    public Space observationSpace() {
        return Spaces.box(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, NUMBERS)
                .batch(rows);
    }

    @Override
    public Space actionSpace() {
        return Spaces.discrete(2).batch(rows);
    }

    @Override
    public Start<float[]> reset(Reset reset) {
        random = reset.random(random);
        int filled = 0;
        for (int row = 0; row < rows; row++) {
            if (reset.selects(row)) {
                steps[row] = 0;
                for (int i = row * NUMBERS; i < (row + 1) * NUMBERS; i++) {
                    state[i] = random.nextDouble(-0.05, 0.05);
                    observations[filled++] = (float) state[i];
                }
            }
        }
        return new Start<>(Arrays.copyOf(observations, filled));
    }

    @Override
    public BatchStep<float[]> step(long[] actions) {
        for (int row = 0; row < rows; row++) {
            int at = row * NUMBERS;
            advance(at, actions[row] == 1 ? PUSH : -PUSH);
            terminated[row] = Math.abs(state[at]) > TRACK_END || Math.abs(state[at + 2]) > FALLEN;
            truncated[row] = ++steps[row] >= TIME_LIMIT;
        }
        for (int i = 0; i < state.length; i++) {
            observations[i] = (float) state[i];
        }
        return new BatchStep<>(observations, rewards, terminated, truncated);
    }

    private void advance(int at, double force) {
        double sin = Math.sin(state[at + 2]);
        double cos = Math.cos(state[at + 2]);
        double spin = state[at + 3];
        double drive = force / TOTAL_MASS + LEVER * spin * spin * sin;
        double spinRate = (GRAVITY * sin - drive * cos) / (HALF_POLE * 4 / 3 - LEVER * cos * cos);
        state[at] += TIMESTEP * state[at + 1];
        state[at + 1] += TIMESTEP * (drive - LEVER * spinRate * cos);
        state[at + 2] += TIMESTEP * spin;
        state[at + 3] += TIMESTEP * spinRate;
    }
}
