package dev.yonder.env;

import dev.yonder.concurrent.Timer;
import dev.yonder.wire.Dialect;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A resource that is built when a client opens it, and closed a while after the last has let go. */
final class OnDemand implements Catalog.Entry {
    private final String name;
    private final Recipe recipe;
    private final Root root;
    private final Dialect dialect;
    private final Set<Guest> users = new HashSet<>();
    private @Nullable Hosted built;
    private Timer.@Nullable Alarm alarm;

    /** Counts openings, so that an alarm that rang just before the latest does nothing. */
    private long openings;

    record Recipe(Supplier<? extends Resource> factory, Duration keep) {}

    OnDemand(String name, Recipe recipe, Root root, Dialect dialect) {
        this.name = name;
        this.recipe = recipe;
        this.root = root;
        this.dialect = dialect;
        root.atClose(this::discard);
    }

    @Override
    public Root root() {
        return root;
    }

    @Override
    public Map<String, @Nullable Object> descriptor() {
        Map<String, @Nullable Object> descriptor = new LinkedHashMap<>();
        descriptor.put("kind", null);
        descriptor.put("factory", true);
        return descriptor;
    }

    @Override
    public Hosted usedBy(Guest guest) {
        if (built == null || !users.contains(guest)) {
            throw new RemoteFailure(
                    "PermissionError",
                    "'" + name + "' is hosted on demand and is not open; ask the client for it anew");
        }
        return built;
    }

    @Override
    public void leave(Guest guest) {
        if (built == null || !users.remove(guest)) {
            return;
        }
        built.leave(guest);
        long last = openings;
        if (users.isEmpty() && recipe.keep.isZero()) {
            discard();
        } else if (users.isEmpty()) {
            alarm = Timer.after(
                    TimeUnit.NANOSECONDS.convert(recipe.keep), () -> root.thread.execute(() -> expire(last)));
        }
    }

    boolean isUsedBy(Guest guest) {
        return users.contains(guest);
    }

    /** Returns the descriptor of the resource, which is built if need be. */
    Map<String, @Nullable Object> open(Guest guest) {
        if (built == null) {
            built = build();
        }
        openings++;
        cancelAlarm();
        users.add(guest);
        Map<String, @Nullable Object> descriptor = built.descriptor();
        descriptor.put("factory", true);
        return descriptor;
    }

    private Hosted build() {
        Resource resource = Objects.requireNonNull(recipe.factory.get(), "the factory returned null");
        try {
            return root.add(name, resource, Map.of(), dialect);
        } catch (RuntimeException e) {
            Hosted.closeLogged(resource);
            throw e;
        }
    }

    private void expire(long lastOpening) {
        if (openings == lastOpening) {
            discard();
        }
    }

    private void cancelAlarm() {
        if (alarm != null) {
            alarm.cancel();
        }
    }

    private void discard() {
        cancelAlarm();
        if (built != null) {
            root.remove(built);
            Hosted.closeLogged(built.resource);
            built = null;
        }
    }
}
