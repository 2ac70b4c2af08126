package dev.yonder.objects.model;

import dev.yonder.dispatch.Scheduler;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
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
        Set<Class<?>> allowed,
        Set<String> allowedPackages,
        Set<Class<?>> byValue,
        List<Adapter<?, ?>> adapters,
        @Nullable Duration callTimeout,
        int maxExports,
        int maxCollisions,
        int maxProxyClasses,
        long maxDescriptionBytes,
        int maxDescriptions) {
    private static final ClassValue<Boolean> ANNOTATED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Classes.supertypes(type).stream().anyMatch(Members::isByValue);
        }
    };

    /** Whether the user has asked that all instances of {@code type} be copied. */
    public boolean isByValue(Class<?> type) {
        return ANNOTATED.get(type) || byValue.stream().anyMatch(listed -> listed.isAssignableFrom(type));
    }
}
