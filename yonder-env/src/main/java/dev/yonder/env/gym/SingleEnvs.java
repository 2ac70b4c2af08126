package dev.yonder.env.gym;

import dev.yonder.env.Env;
import dev.yonder.env.Reset;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.env.support.JavaValues;
import dev.yonder.env.support.PeerValues;
import dev.yonder.env.support.Pictures;
import dev.yonder.env.support.WireValues;
import dev.yonder.wire.space.Space;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Single envs, one for each row, which run on several threads where that pays. */
final class SingleEnvs implements Simulators {
    private final Env<?, Object>[] envs;
    private final Class<?> actionType;
    // A reset may take much more or much less time than a step, so each has its own measure.
    private final ParallelLoop resetting;
    private final ParallelLoop stepping;

    /** The envs are of one class. With 0 {@code threads}, their number follows the time that the envs take. */
    SingleEnvs(List<?> copies, int threads) {
        this.envs = PeerValues.declared(copies.toArray(new Env<?, ?>[0]));
        this.actionType = JavaValues.actionType(envs[0], Env.class);
        this.resetting = new ParallelLoop(envs.length, threads);
        this.stepping = new ParallelLoop(envs.length, threads);
    }

    @Override
    public int rows() {
        return envs.length;
    }

    @Override
    public Space single(Space declared) {
        return declared;
    }

    @Override
    public void reset(List<@Nullable Reset> resets, Results results) {
        resetting.run(row -> {
            Reset reset = resets.get(row);
            if (reset != null) {
                reset(row, reset, results);
            }
        });
    }

    @Override
    public void step(PackedRows actions, Autoreset mode, Results results) {
        stepping.run(row -> step(row, actions, mode, results));
    }

    @Override
    public List<?> render() {
        return Stream.of(envs)
                .map(env -> WireValues.copy(Pictures.toWire(env.render())))
                .toList();
    }

    private void step(int row, PackedRows actions, Autoreset mode, Results results) {
        if (mode == Autoreset.NEXT_STEP && results.hasEnded(row)) {
            reset(row, Reset.DEFAULT, results);
            return;
        }
        Step<?> step = envs[row].step(PeerValues.declared(actions.get(row, actionType)));
        results.observe(
                row,
                Objects.requireNonNull(step, "the env's step returned null").observation());
        results.stepped(row, step.reward(), step.terminated(), step.truncated(), step.info());
        if (mode == Autoreset.SAME_STEP && results.hasEnded(row)) {
            results.keepAsFinal(row);
            reset(row, Reset.DEFAULT, results);
        }
    }

    private void reset(int row, Reset reset, Results results) {
        Start<?> start = Objects.requireNonNull(envs[row].reset(reset), "the env's reset returned null");
        results.observe(row, start.observation());
        results.started(row, Results.infoOf(start));
    }
}
