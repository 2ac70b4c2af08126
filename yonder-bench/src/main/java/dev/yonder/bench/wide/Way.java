package dev.yonder.bench.wide;

import dev.yonder.Yonder;
import dev.yonder.bench.child.Load;
import dev.yonder.env.Env;
import dev.yonder.env.Envs;
import dev.yonder.wire.Wire;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An interface through which Yonder is used. */
enum Way {
    INTERFACE,
    CLASS,
    DYNAMIC,
    ENV,
    WIRE;

    boolean carries(Feature feature) {
        return (this != ENV && this != WIRE) || feature.plain() != null;
    }

    String serve(String address) {
        return switch (this) {
            case INTERFACE ->
                Yonder.serve(address, Store.class, new PlainStore()).address();
            case CLASS, DYNAMIC -> Yonder.serve(address, new PlainStore()).address();
            case ENV -> Envs.serve(address, Mirror.NAME, new Mirror()).address();
            case WIRE -> "none";
        };
    }

    Load load(String address, Feature feature, int size) {
        return switch (this) {
            case INTERFACE ->
                feature.remote().apply(() -> Caller.of(Yonder.connect(address).root(Store.class)), size);
            case CLASS ->
                feature.remote().apply(() -> Caller.of(Yonder.connect(address).root(PlainStore.class)), size);
            case DYNAMIC -> feature.remote().apply(() -> Yonder.connect(address).root()::call, size);
            case ENV -> {
                Env<String, Object> mirror = Envs.connect(address).env(Mirror.NAME);
                yield plain(feature, size, value -> mirror.step(value).info().get(Mirror.NAME));
            }
            case WIRE -> plain(feature, size, value -> Wire.loads(Wire.dumps(value)));
        };
    }

    private static Load plain(Feature feature, int size, Function<Object, @Nullable Object> trip) {
        Object value = Objects.requireNonNull(feature.plain()).apply(size);
        return Exercises.roundTrip(value, () -> trip.apply(value));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
