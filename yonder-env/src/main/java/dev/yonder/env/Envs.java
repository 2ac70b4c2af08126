package dev.yonder.env;

import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Hosts resources and connects to them. Either end may be UniEnv's Python package instead.
 *
 * <pre>{@code
 * EnvServer server = Envs.serve("tcp://127.0.0.1:7000", "walk", new Walk());
 *
 * try (EnvClient client = Envs.connect("tcp://127.0.0.1:7000")) {
 *     Env<NdArray, NdArray> walk = client.env("walk");
 *     walk.reset(Reset.seeded(1));
 *     double reward = walk.step(NdArray.wrap(new float[] {0.5f})).reward();
 * }
 * }</pre>
 */
public final class Envs {
    private Envs() {}

    /** Hosts one resource under a name, with the default options. The server closes it in the end. */
    public static EnvServer serve(String address, String name, Resource resource) {
        return builder().host(name, resource).serve(address);
    }

    /** Connects with the default options. */
    public static EnvClient connect(String address) {
        return builder().connect(address);
    }

    /** Starts a server of several resources, or an endpoint with options. */
    public static EnvBuilder builder() {
        // The implementation uses this package's types, so naming it here would make a circle of packages.
        return ServiceLoader.load(EnvBuilder.class, Envs.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("yonder-env was repackaged without its file"
                        + " META-INF/services/dev.yonder.env.EnvBuilder; keep that file in the jar"));
    }

    /**
     * Joins envs with equal spaces into a batch, which steps them in turn and closes them when it is closed. Row
     * {@code i} is seeded with {@code seed + i}. A row that is done stays so until a reset selects it.
     */
    public static <O, A> BatchEnv<O, A> batch(List<? extends Env<?, ?>> envs) {
        return new SerialBatch<>(envs);
    }

    /** Joins {@code size} new envs into a {@link #batch(List)}. */
    public static <O, A> BatchEnv<O, A> batch(int size, Supplier<? extends Env<?, ?>> factory) {
        return batch(Stream.<Env<?, ?>>generate(factory).limit(size).toList());
    }
}
