package dev.yonder.objects.model;

import dev.yonder.dispatch.Scheduler;
import dev.yonder.observe.Observer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An endpoint's settings for objects. The builder's methods describe them. */
public record ObjectOptions(
        Scheduler.Options dispatch,
        Observer observer,
        boolean trustsPeers,
        List<String> entryClasses,
        Set<Class<?>> allowed,
        Set<String> allowedPackages,
        ByValueClasses byValue,
        List<Adapter<?, ?>> adapters,
        @Nullable Duration callTimeout,
        int maxExports,
        int maxCollisions,
        int maxProxyClasses,
        long maxDescriptionBytes,
        int maxDescriptions) {
    /** Whether the user has asked that all instances of {@code type} be copied. */
    public boolean isByValue(Class<?> type) {
        return byValue.contains(type);
    }
}
