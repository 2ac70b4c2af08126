package dev.yonder.env;

import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The env of the recorded conversation: a camera and a position, and a top speed that a reset can change. */
class Rover implements Env<Map<String, NdArray>, NdArray> {
    // Both are reused from step to step, as a fast simulator would.
    private final byte[] pixels;
    private final float[] position = new float[2];
    private final int side;
    private double topSpeed = 1;
    private long time;

    Rover() {
        this(8);
    }

    Rover(int side) {
        this.side = side;
        this.pixels = new byte[side * side * 3];
    }

    static NdArray floats(float... values) {
        return NdArray.wrap(values);
    }

    static NdArray picture(long time, int height, int width) {
        return paint(new byte[height * width * 3], time, height, width);
    }

    private static NdArray paint(byte[] pixels, long time, int height, int width) {
        for (int y = 0, i = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                pixels[i++] = (byte) (200 - 3 * x - time);
                pixels[i++] = (byte) (30 + 4 * y + time);
                pixels[i++] = (byte) (60 + x + y + 2 * time);
            }
        }
        return NdArray.wrap(DType.UINT8, pixels, height, width, 3);
    }

    @Override
    public Space observationSpace() {
        Map<String, String> notes = new LinkedHashMap<>();
        notes.put("kind", "image");
        notes.put("format", "rgb");
        notes.put("layout", "HWC");
        return DictSpace.of(Map.of(
                "camera", BoxSpace.of(DType.UINT8, 0, 255, side, side, 3).withMetadata(notes),
                "position", BoxSpace.of(DType.FLOAT32, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 2)));
    }

    @Override
    public Space actionSpace() {
        return BoxSpace.of(DType.FLOAT32, -topSpeed, topSpeed, 2);
    }

    @Override
    public Start<Map<String, NdArray>> reset(Reset reset) {
        if (reset.options().get("top_speed") instanceof Double speed) {
            topSpeed = speed;
        }
        time = 0;
        Arrays.fill(position, 0);
        return new Start<>(null, observe(), Collections.singletonMap("seed", reset.seed()));
    }

    @Override
    public Step<Map<String, NdArray>> step(NdArray action) {
        if (!Arrays.equals(action.shape(), new long[] {2})) {
            throw new IllegalArgumentException("action must have shape (2,)");
        }
        position[0] += (float) action.getDouble(0);
        position[1] += (float) action.getDouble(1);
        time++;
        return new Step<>(observe(), position[0], position[0] > 2, false, Map.of("t", time));
    }

    @Override
    public NdArray render() {
        return picture(time, 4, 6);
    }

    @Override
    public String renderMode() {
        return "rgb_array";
    }

    @Override
    public Integer renderFps() {
        return 20;
    }

    private Map<String, NdArray> observe() {
        Map<String, NdArray> observation = new LinkedHashMap<>();
        observation.put("camera", paint(pixels, time, side, side));
        observation.put("position", NdArray.wrap(position));
        return observation;
    }
}
