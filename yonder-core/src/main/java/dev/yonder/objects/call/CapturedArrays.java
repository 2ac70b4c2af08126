package dev.yonder.objects.call;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.changes.Pristine;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Buffers;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.types.Lambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The arrays and buffers that one call lends to the peer, and that a callback of the same call has captured. Until the
 * call ends each of the two works on a copy of its own, so neither sees what the other writes.
 */
final class CapturedArrays {
    private static final ClassValue<List<Field>> CAPTURES = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> captures = new ArrayList<>();
            boolean isLambda = Lambda.isLambda(type);
            if (isLambda || type.isAnonymousClass() || type.isLocalClass()) {
                for (Field field : type.getDeclaredFields()) {
                    if ((isLambda || field.isSynthetic())
                            && !Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive()
                            && field.trySetAccessible()) {
                        captures.add(field);
                    }
                }
            }
            return captures;
        }
    };

    private final List<Capture> captures;

    /** {@code calls} and {@code pristine} are as they were before the call. */
    private record Capture(Export callback, int calls, Object array, Pristine pristine) {
        boolean isSpoilt() {
            return callback.calls != calls
                    && !pristine.changesIn(elementsOf(array)).isEmpty();
        }
    }

    private CapturedArrays(List<Capture> captures) {
        this.captures = captures;
    }

    /** Those among the arguments that {@code boxer} has boxed; null if there are none. */
    static @Nullable CapturedArrays of(Boxer boxer) {
        if (boxer.slots().hasNothingToCompare() || boxer.mark() == 0) {
            return null;
        }
        List<Capture> captures = new ArrayList<>();
        for (Export callback : boxer.exportsSince(0)) {
            Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>(4));
            follow(callback.object, boxer, reached);
            for (Object value : reached) {
                if (boxer.slots().isLent(value) || value.getClass().isArray()) {
                    captures.add(new Capture(callback, callback.calls, value, Pristine.of(elementsOf(value))));
                }
            }
        }
        return captures.isEmpty() ? null : new CapturedArrays(captures);
    }

    /** Runs {@code copyBack}, and refuses if a callback has run while either side changed what it had captured. */
    void requireUnchangedBy(Runnable copyBack) {
        try {
            requireUnchanged();
            copyBack.run();
            requireUnchanged();
        } finally {
            captures.forEach(capture -> capture.pristine.discard());
        }
    }

    private void requireUnchanged() {
        for (Capture capture : captures) {
            if (capture.isSpoilt()) {
                throw new RefusedException(
                        "a " + capture.array.getClass().getSimpleName() + " was sent with it and also"
                                + " captured by its callback, and was changed. Each of the two had a copy, and did not see the"
                                + " other's writes; pass the callback what it needs as an argument");
            }
        }
    }

    /** Finds the loans that code has captured, directly or through other code that it has captured. */
    private static void follow(Object code, Boxer boxer, Set<Object> reached) {
        if (!reached.add(code)) {
            return;
        }
        for (Field field : CAPTURES.get(code.getClass())) {
            Object value = read(field, code);
            if (value != null && boxer.slots().isLent(value)) {
                addWithRows(value, reached);
            } else if (value != null && !value.getClass().isArray()) {
                follow(value, boxer, reached);
            }
        }
    }

    private static void addWithRows(Object array, Set<Object> reached) {
        if (reached.add(array) && array instanceof Object[] items) {
            for (Object item : items) {
                if (item != null && item.getClass().isArray()) {
                    addWithRows(item, reached);
                }
            }
        }
    }

    private static @Nullable Object read(Field field, Object code) {
        try {
            return field.get(code);
        } catch (IllegalAccessException e) {
            throw new LinkageError("the field was made accessible", e);
        }
    }

    private static Object elementsOf(Object array) {
        return array instanceof Buffer buffer ? Buffers.array(buffer) : array;
    }
}
