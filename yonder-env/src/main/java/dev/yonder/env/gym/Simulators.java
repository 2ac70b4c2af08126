package dev.yonder.env.gym;

import dev.yonder.env.Reset;
import dev.yonder.wire.space.Space;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What moves the rows of a vector env: single envs side by side, or one that is a batch by nature. */
interface Simulators {
    int rows();

    /** Returns the space of one row, given that of one of the envs. */
    Space single(Space declared);

    /** Resets each row for which {@code resets} has arguments. */
    void reset(List<@Nullable Reset> resets, Results results);

    /** Steps every row, with the resets that {@code mode} asks for. */
    void step(PackedRows actions, Autoreset mode, Results results);

    /** Returns a picture of each row. */
    List<?> render();
}
