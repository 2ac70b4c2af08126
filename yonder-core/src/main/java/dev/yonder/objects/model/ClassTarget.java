package dev.yonder.objects.model;

import dev.yonder.objects.types.Access;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/** A class as the target of a trusted peer's calls, which go to its constructors and static members. */
public record ClassTarget(Class<?> type, Instantiator instantiator) {
    /** Runs the constructor that was chosen, and returns the result for the peer. */
    public interface Instantiator {
        @Nullable
        Object construct(Constructor<?> constructor, @Nullable Object[] arguments) throws ReflectiveOperationException;
    }

    public ClassTarget(Class<?> type) {
        this(type, Access::construct);
    }
}
