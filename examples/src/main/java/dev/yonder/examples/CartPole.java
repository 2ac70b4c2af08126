package dev.yonder.examples;

import dev.yonder.env.DiscreteEnv;
import dev.yonder.env.Reset;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * The pole on a cart of Barto, Sutton and Anderson (1983), with the constants and limits of Gymnasium's CartPole-v1.
 * Action 0 pushes left and 1 right. An observation is the cart's position and speed, then the pole's angle and spin.
 * A reset takes the option {@code state}, a list or array of those four, to start from.
 */
public final class CartPole implements DiscreteEnv<float[]> {
    static final double TRACK_END = 2.4;
    static final double HALF_POLE = 0.5;

    private static final double GRAVITY = 9.8;
    private static final double POLE_MASS = 0.1;
    private static final double TOTAL_MASS = 1.0 + POLE_MASS;
    private static final double PUSH = 10;
    private static final double TIMESTEP = 0.02;
    private static final double FALLEN = Math.toRadians(12);
    private static final int TIME_LIMIT = 500;

    private RandomGenerator random = new SplittableRandom();
    private double position;
    private double speed;
    private double angle;
    private double spin;
    private int steps;
    private boolean started;
    private boolean failed;

    @Override
    public Space observationSpace() {
        float any = Float.POSITIVE_INFINITY;
        return BoxSpace.of(
                NdArray.wrap(floats(-2 * TRACK_END, -any, -2 * FALLEN, -any)),
                NdArray.wrap(floats(2 * TRACK_END, any, 2 * FALLEN, any)));
    }

    @Override
    public int actionCount() {
        return 2;
    }

    @Override
    public Start<float[]> reset(Reset reset) {
        random = reset.random(random);
        Object given = reset.options().get("state");
        double[] state = given == null ? random.doubles(4, -0.05, 0.05).toArray() : fourNumbers(given);
        position = state[0];
        speed = state[1];
        angle = state[2];
        spin = state[3];
        steps = 0;
        started = true;
        failed = false;
        return new Start<>(floats(position, speed, angle, spin));
    }

    @Override
    public Step<float[]> step(int action) {
        if (!started) {
            throw new IllegalStateException("call reset before the first step");
        }
        advance(action == 1 ? PUSH : -PUSH);
        boolean out = Math.abs(position) > TRACK_END || Math.abs(angle) > FALLEN;
        // The step that ends an episode still earns its point.
        double reward = out && failed ? 0 : 1;
        failed |= out;
        return new Step<>(floats(position, speed, angle, spin), reward, out, ++steps >= TIME_LIMIT);
    }

    @Override
    public BufferedImage render() {
        return CartPolePicture.draw(position, angle);
    }

    @Override
    public String renderMode() {
        return "rgb_array";
    }

    @Override
    public Long renderFps() {
        return Math.round(1 / TIMESTEP);
    }

    @Override
    public Double controlTimestep() {
        return TIMESTEP;
    }

    /** One step of Euler's method. */
    private void advance(double force) {
        double sin = Math.sin(angle);
        double cos = Math.cos(angle);
        double lever = POLE_MASS * HALF_POLE / TOTAL_MASS;
        double drive = force / TOTAL_MASS + lever * spin * spin * sin;
        double spinRate = (GRAVITY * sin - drive * cos) / (HALF_POLE * 4 / 3 - lever * cos * cos);
        position += TIMESTEP * speed;
        speed += TIMESTEP * (drive - lever * spinRate * cos);
        angle += TIMESTEP * spin;
        spin += TIMESTEP * spinRate;
    }

    private static double[] fourNumbers(Object state) {
        if (state instanceof NdArray array && array.size() == 4) {
            return array.toDoubleArray();
        }
        if ((state instanceof Tuple tuple ? tuple.toList() : state) instanceof List<?> items
                && items.size() == 4
                && items.stream().allMatch(Number.class::isInstance)) {
            return items.stream()
                    .mapToDouble(item -> ((Number) item).doubleValue())
                    .toArray();
        }
        throw new IllegalArgumentException("state must be a list of position, speed, angle and spin, not " + state);
    }

    private static float[] floats(double position, double speed, double angle, double spin) {
        return new float[] {(float) position, (float) speed, (float) angle, (float) spin};
    }
}
