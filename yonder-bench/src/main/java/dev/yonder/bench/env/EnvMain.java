package dev.yonder.bench.env;

import dev.yonder.bench.child.Commands;
import dev.yonder.bench.child.Driver;
import dev.yonder.bench.child.Load;
import dev.yonder.env.Env;
import dev.yonder.env.EnvBuilder;
import dev.yonder.env.EnvClient;
import dev.yonder.env.Envs;
import dev.yonder.env.Step;
import dev.yonder.wire.Wire;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Java process of the env suite. {@code reference.py} takes the same arguments. */
final class EnvMain {
    private EnvMain() {}

    /** Takes {@code serve} or {@code call} with an address, or {@code code}. */
    public static void main(String[] arguments) {
        switch (arguments[0]) {
            case "serve" -> {
                EnvBuilder builder = Envs.builder();
                Stream.of(Scene.values())
                        .forEach(scene -> builder.host(scene.toString(), new Still(scene.observation())));
                new Commands().serve(builder.serve(arguments[1]).address());
            }
            case "call" -> {
                EnvClient client = Envs.connect(arguments[1]);
                Driver.drive(name -> stepping(client.env(name), Scene.valueOf(name.toUpperCase(Locale.ROOT))));
            }
            default -> Driver.drive(name -> coding());
        }
    }

    private static Load stepping(Env<NdArray, NdArray> env, Scene scene) {
        env.reset();
        NdArray expected = scene.observation();
        List<NdArray> actions = IntStream.range(0, Still.ACTIONS)
                .mapToObj(n -> NdArray.wrap(new float[] {n, n, n, n}))
                .toList();
        return Load.of((n, thorough) -> {
            int action = n % Still.ACTIONS;
            Step<NdArray> step = env.step(actions.get(action));
            Load.check(step.reward() == action && (!thorough || expected.equals(step.observation())), "the step");
        });
    }

    private static Load coding() {
        List<Object> message = List.of(1L, 0L, Tuple.of(Scene.FLOATS.observation(), 1.5, false, false, Map.of()));
        return Load.of((n, thorough) -> {
            Object back = Wire.loads(Wire.dumps(message));
            Load.check(thorough ? message.equals(back) : back != null, "the message");
        });
    }
}
