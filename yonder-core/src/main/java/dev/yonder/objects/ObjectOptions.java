package dev.yonder.objects;

import dev.yonder.api.Dispatcher;
import dev.yonder.observe.Observer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An endpoint's settings for objects. The builder's methods describe them. */
public record ObjectOptions(
        Dispatcher dispatcher,
        Observer observer,
        Set<Class<?>> allowed,
        Set<String> allowedPackages,
        Set<Class<?>> byValue,
        List<Adapter<?, ?>> adapters,
        @Nullable Duration callTimeout,
        Duration maxStuck,
        int maxExports,
        int maxCollisions,
        int maxProxyClasses,
        long maxDescriptionBytes,
        int maxDescriptions) {}
