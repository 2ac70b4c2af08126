package dev.yonder.objects.types;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's collections say {@code Object} or {@code ?} in places where they handle their own elements. Those must
 * cross as elements there too: a listener must be found by {@code remove}, and {@code toArray} must show no more than
 * {@code get}.
 */
public final class CollectionTypes {
    private static final Set<String> KEY_PROBES = Set.of("get", "getOrDefault", "containsKey", "remove");

    private CollectionTypes() {}

    static JavaType parameter(JavaType owner, Method method, int index) {
        JavaType written = owner.resolve(method.getGenericParameterTypes()[index]);
        if (isToArray(owner, method) && written.raw().isArray()) {
            return listing(owner);
        }
        if (!Classes.isJdk(method.getDeclaringClass()) && !isOverride(owner, method)) {
            return written;
        }
        boolean isCollection = Collection.class.isAssignableFrom(owner.raw());
        if (isCollection && written.equals(JavaType.of(Collection.class, JavaType.ANY))) {
            return JavaType.of(Collection.class, owner.element().loose());
        }
        if (method.getGenericParameterTypes()[index] != Object.class) {
            return written;
        }
        if (method.getName().equals("equals")) {
            return JavaType.ANY;
        }
        if (Map.class.isAssignableFrom(owner.raw())) {
            return (index == 0 && KEY_PROBES.contains(method.getName()) ? owner.key() : owner.value()).loose();
        }
        return isCollection ? owner.element().loose() : JavaType.ANY;
    }

    /** Whether it is the {@code keySet()} of a {@code ConcurrentHashMap}, whose own class of view can have no proxy. */
    public static boolean returnsKeySetView(Method method) {
        return method.getReturnType() == ConcurrentHashMap.KeySetView.class
                && method.getDeclaringClass() == ConcurrentHashMap.class
                && method.getParameterCount() == 0;
    }

    /** Whether it returns what a container holds. If that is a future, it is the stored one, and may be null. */
    static boolean givesElement(JavaType owner, Executable executable) {
        Class<?> type = owner.raw();
        return executable instanceof Method method
                && method.getReturnType() == Object.class
                && (Collection.class.isAssignableFrom(type)
                        || Map.class.isAssignableFrom(type)
                        || Map.Entry.class.isAssignableFrom(type)
                        || Iterator.class.isAssignableFrom(type));
    }

    static JavaType result(JavaType owner, Method method) {
        if (returnsKeySetView(method)) {
            return JavaType.of(Set.class, owner.key());
        }
        return isToArray(owner, method) ? listing(owner) : owner.resolve(method.getGenericReturnType());
    }

    /**
     * The navigable type of a view that an older method returns under a plainer one; null for any other method. The
     * owner has a newer method that returns the same view as that type.
     */
    static @Nullable JavaType navigableResult(JavaType owner, Method method) {
        Class<?> written = method.getReturnType();
        if (NavigableMap.class.isAssignableFrom(owner.raw()) && Gate.isReading(method.getName())) {
            if (written == SortedMap.class) {
                return JavaType.of(NavigableMap.class, owner.key(), owner.value());
            }
            return method.getName().equals("keySet") ? JavaType.of(NavigableSet.class, owner.key()) : null;
        }
        return NavigableSet.class.isAssignableFrom(owner.raw())
                        && Gate.isReading(method.getName())
                        && written == SortedSet.class
                ? JavaType.of(NavigableSet.class, owner.element())
                : null;
    }

    /** Whether a user's collection class redeclares a method of the JDK's interface. */
    private static boolean isOverride(JavaType owner, Method method) {
        for (Class<?> type : Classes.supertypes(owner.raw())) {
            if (Gate.isCollectionInterface(type)) {
                try {
                    type.getMethod(method.getName(), method.getParameterTypes());
                    return true;
                } catch (NoSuchMethodException notOfThisOne) {
                    // Another may have it.
                }
            }
        }
        return false;
    }

    private static boolean isToArray(JavaType owner, Method method) {
        return method.getName().equals("toArray")
                && method.getReturnType() == Object[].class
                && (Collection.class.isAssignableFrom(owner.raw()) || Stream.class.isAssignableFrom(owner.raw()));
    }

    /** An {@code Object[]} whose elements have the owner's element type. */
    private static JavaType listing(JavaType owner) {
        boolean isStream = Stream.class.isAssignableFrom(owner.raw());
        return JavaType.of(Object[].class, isStream ? owner.argumentOf(Stream.class, 0) : owner.element());
    }

    /** The type of an action that takes the keys and values of such entries. */
    public static JavaType entryAction(JavaType entry) {
        return JavaType.of(
                BiConsumer.class, entry.argumentOf(Map.Entry.class, 0), entry.argumentOf(Map.Entry.class, 1));
    }

    public static Consumer<@Nullable Object> onEntries(BiConsumer<@Nullable Object, @Nullable Object> action) {
        return item -> {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) Objects.requireNonNull(item);
            action.accept(entry.getKey(), entry.getValue());
        };
    }
}
