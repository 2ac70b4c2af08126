package arcade;

import dev.yonder.env.DiscreteEnv;
import dev.yonder.env.Reset;
import dev.yonder.env.Spaces;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.DictSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A walk to the far corner of a grid. It reuses its arrays, as a simulator that avoids garbage does. */
public final class Maze implements DiscreteEnv<Maze.View> {
    private static final int SIDE = 5;
    private static final int PIXELS = 40;
    private static final int[][] MOVES = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record View(byte[] image, boolean[] action_mask, double[] position) {}

    public enum Difficulty {
        EASY,
        HARD
    }

    private record Progress(int steps, Difficulty difficulty) {}

    public double penalty = 0.25;

    private final @Nullable Path farewell;
    private final View view = new View(new byte[PIXELS * PIXELS * 3], new boolean[MOVES.length], new double[2]);
    private final int[][] visits = new int[SIDE][SIDE];
    private RandomGenerator random = new SplittableRandom();
    private Difficulty difficulty = Difficulty.EASY;
    private int row;
    private int column;
    private int steps;

    public Maze() {
        this.farewell = null;
    }

    /** Closing makes this file. */
    public Maze(Path farewell) {
        this.farewell = farewell;
    }

    @Override
    public Space observationSpace() {
        return DictSpace.of(Map.of(
                "image", Spaces.image(PIXELS, PIXELS, 3),
                "action_mask", Spaces.multiBinary(MOVES.length),
                "position", Spaces.box(0, SIDE - 1, 2)));
    }

    @Override
    public int actionCount() {
        return MOVES.length;
    }

    @Override
    public Start<View> reset(Reset reset) {
        random = reset.random(random);
        row = reset.options().get("row") instanceof Long given ? given.intValue() : random.nextInt(SIDE - 2);
        column = random.nextInt(SIDE - 2);
        steps = 0;
        Stream.of(visits).forEach(counts -> Arrays.fill(counts, 0));
        return new Start<>(null, look(), Map.of("visits", visits, "start", List.of(row, column)));
    }

    @Override
    public Step<View> step(int action) {
        if (steps >= 20 || (row == SIDE - 1 && column == SIDE - 1)) {
            throw new IllegalStateException("the episode has ended");
        }
        if (view.action_mask[action]) {
            row += MOVES[action][0];
            column += MOVES[action][1];
        }
        boolean arrived = row == SIDE - 1 && column == SIDE - 1;
        Map<String, Object> info =
                new HashMap<>(Map.of("progress", new Progress(++steps, difficulty), "visits", visits));
        if (row == column) {
            info.put("diagonal", row / 2.0);
        }
        return new Step<>(look(), arrived ? 1 : -penalty, arrived, steps >= 20, info);
    }

    public void setDifficulty(Difficulty harder) {
        difficulty = harder;
    }

    public boolean[] actionMasks() {
        return view.action_mask;
    }

    @Override
    public NdArray render() {
        return NdArray.wrap(DType.UINT8, view.image, PIXELS, PIXELS, 3);
    }

    @Override
    public String renderMode() {
        return "rgb_array";
    }

    @Override
    public Integer renderFps() {
        return 4;
    }

    @Override
    public void close() {
        try {
            if (farewell != null) {
                Files.createFile(farewell);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private View look() {
        visits[row][column]++;
        view.position[0] = row;
        view.position[1] = column;
        Arrays.fill(view.image, (byte) 0);
        view.image[(row * PIXELS + column) * 3] = (byte) 200;
        for (int move = 0; move < MOVES.length; move++) {
            int down = row + MOVES[move][0];
            int across = column + MOVES[move][1];
            view.action_mask[move] = Math.min(down, across) >= 0 && Math.max(down, across) < SIDE;
        }
        return view;
    }
}
