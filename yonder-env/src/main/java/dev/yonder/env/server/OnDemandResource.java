package dev.yonder.env.server;

import dev.yonder.concurrent.Timer;
import dev.yonder.env.RemoteFailure;
import dev.yonder.env.Resource;
import dev.yonder.env.support.Closing;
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
public final class OnDemandResource implements ResourceTable.Entry {
    private final String name;
    private final Recipe recipe;
    private final ResourceGroup group;
    private final Dialect dialect;
    private final Set<ClientSession> users = new HashSet<>();
    private @Nullable HostedResource built;
    private Timer.@Nullable Alarm alarm;

    /** Counts openings, so that a timer which fired just before the latest one does not close the resource. */
    private long openings;

    public record Recipe(Supplier<? extends Resource> factory, Duration keep) {}

    OnDemandResource(String name, Recipe recipe, ResourceGroup group, Dialect dialect) {
        this.name = name;
        this.recipe = recipe;
        this.group = group;
        this.dialect = dialect;
        group.atClose(this::discard);
    }

    @Override
    public ResourceGroup group() {
        return group;
    }

    @Override
    public Map<String, @Nullable Object> descriptor() {
        Map<String, @Nullable Object> descriptor = new LinkedHashMap<>();
        descriptor.put("kind", null);
        descriptor.put("factory", true);
        return descriptor;
    }

    @Override
    public HostedResource usedBy(ClientSession client) {
        if (built == null || !users.contains(client)) {
            throw new RemoteFailure(
                    "PermissionError",
                    "'" + name + "' is hosted on demand and is not open; ask the client for it anew");
        }
        return built;
    }

    @Override
    public void forget(ClientSession client) {
        if (built == null || !users.remove(client)) {
            return;
        }
        built.forget(client);
        long last = openings;
        if (users.isEmpty() && recipe.keep.isZero()) {
            discard();
        } else if (users.isEmpty()) {
            alarm = Timer.after(
                    TimeUnit.NANOSECONDS.convert(recipe.keep), () -> group.thread.execute(() -> expire(last)));
        }
    }

    boolean isUsedBy(ClientSession client) {
        return users.contains(client);
    }

    /** Returns the descriptor of the resource, which is built if need be. */
    Map<String, @Nullable Object> open(ClientSession client) {
        if (built == null) {
            built = build();
        }
        openings++;
        cancelAlarm();
        users.add(client);
        Map<String, @Nullable Object> descriptor = built.descriptor();
        descriptor.put("factory", true);
        return descriptor;
    }

    private HostedResource build() {
        Resource resource = Objects.requireNonNull(recipe.factory.get(), "the factory returned null");
        try {
            return group.add(name, resource, Map.of(), dialect);
        } catch (RuntimeException e) {
            Closing.closeLogged(resource);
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
            group.remove(built);
            Closing.closeLogged(built.resource);
            built = null;
        }
    }
}
