package dev.yonder.objects.changes;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The last large array of numbers that held an argument's copy, until the collector takes it. Calls often pass the same
 * size again, and a new array of that size costs more than filling it does.
 */
final class SpareArray {
    private static final int SHORTEST = 4096;
    private static final AtomicReference<@Nullable WeakReference<Object>> SPARE = new AtomicReference<>();

    private SpareArray() {}

    /** Returns an array that may hold anything. */
    static Object take(Class<?> component, int length) {
        WeakReference<Object> reference = length < SHORTEST ? null : SPARE.get();
        Object spare = reference == null ? null : reference.get();
        return spare != null
                        && spare.getClass().getComponentType() == component
                        && Array.getLength(spare) == length
                        && SPARE.compareAndSet(reference, null)
                ? spare
                : Array.newInstance(component, length);
    }

    /** Takes over an array that nothing else refers to. */
    static void leave(Object array) {
        if (!(array instanceof Object[]) && Array.getLength(array) >= SHORTEST) {
            SPARE.set(new WeakReference<>(array));
        }
    }
}
