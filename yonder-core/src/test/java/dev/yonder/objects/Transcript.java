package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** What a script saw of an object: the result or the exception of each step. */
final class Transcript {
    private final List<String> lines = new ArrayList<>();

    interface Script<T> {
        void run(T subject, Transcript seen) throws Exception;
    }

    interface Action {
        void run() throws Exception;
    }

    /** Runs {@code script} on one new object and on a proxy of another, and compares all it saw and the final states. */
    static <T, S extends T> void compare(
            Callable<S> factory, Function<S, T> proxy, Function<S, ?> state, Script<T> script) throws Exception {
        S local = factory.call();
        Transcript expected = new Transcript();
        script.run(local, expected);
        expected.note(() -> state.apply(local));

        S served = factory.call();
        T remote = proxy.apply(served);
        assertThat(Yonder.isProxy(remote)).isTrue();
        Transcript actual = new Transcript();
        script.run(remote, actual);
        actual.note(() -> state.apply(served));

        for (int i = 0; i < Math.min(actual.lines.size(), expected.lines.size()); i++) {
            assertThat(actual.lines.get(i)).as("step %d", i + 1).isEqualTo(expected.lines.get(i));
        }
        assertThat(actual.lines).hasSameSizeAs(expected.lines);
    }

    void note(Callable<?> step) {
        try {
            lines.add(Arrays.deepToString(new Object[] {step.call()}));
        } catch (Exception e) {
            lines.add(e + (e.getCause() == null ? "" : " because " + e.getCause()));
        }
    }

    void run(Action step) {
        note(() -> {
            step.run();
            return "done";
        });
    }
}
