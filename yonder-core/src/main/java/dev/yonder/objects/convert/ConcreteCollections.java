package dev.yonder.objects.convert;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.JavaType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Fills one of the JDK's collections where a signature asks for more than a {@code List}, {@code Set} or {@code Map}. */
public final class ConcreteCollections {
    /** It keeps colliding keys in a list, so a peer could choose keys that take quadratic time. */
    private static final int LARGEST_HASHTABLE = 10_000;

    private ConcreteCollections() {}

    /** The plain interface, with its type arguments, whose contents fill {@code declared}; null if none does. */
    public static @Nullable JavaType sourceOf(JavaType declared) {
        Class<?> raw = declared.raw();
        if (!(Collection.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw)) || create(declared) == null) {
            return null;
        } else if (Map.class.isAssignableFrom(raw)) {
            return JavaType.of(Map.class, declared.key(), declared.value());
        }
        return JavaType.of(Set.class.isAssignableFrom(raw) ? Set.class : List.class, declared.element());
    }

    /** Copies {@code contents}, which are of the type that {@link #sourceOf} has given for {@code declared}. */
    @SuppressWarnings("unchecked") // The contents were converted to the declared type arguments.
    public static Object of(Object contents, JavaType declared) {
        Object made = Objects.requireNonNull(create(declared));
        if (made.getClass() == Hashtable.class && sizeOf(contents) > LARGEST_HASHTABLE) {
            throw new RefusedException(sizeOf(contents) + " entries are above the limit of " + LARGEST_HASHTABLE
                    + " for a Hashtable; make one in Java, and pass that");
        }
        try {
            if (made instanceof Map<?, ?> map) {
                ((Map<Object, Object>) map).putAll((Map<?, ?>) contents);
            } else {
                ((Collection<Object>) made).addAll((Collection<?>) contents);
            }
        } catch (NullPointerException e) {
            throw new RefusedException("a " + declared + " cannot hold null", e, false);
        } catch (ClassCastException e) {
            throw new RefusedException("a " + declared + " cannot put its keys in order: " + e.getMessage(), e, false);
        }
        if (sizeOf(made) != sizeOf(contents)) {
            throw new RefusedException("of " + sizeOf(contents) + " keys, only " + sizeOf(made) + " differ in a "
                    + declared + "; leave the others out");
        }
        return made;
    }

    /** A map's keys and values in turn. */
    public static List<@Nullable Object> itemsOf(Map<?, ?> map) {
        List<@Nullable Object> items = new ArrayList<>(2 * map.size());
        map.forEach((key, value) -> Collections.addAll(items, key, value));
        return items;
    }

    public static int sizeOf(Object container) {
        return container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
    }

    @SuppressWarnings({"JdkObsolete", "unchecked", "rawtypes"}) // The signature chooses; the enums are checked.
    private static @Nullable Object create(JavaType declared) {
        Class<?> element = declared.element().raw();
        Class<?> key = declared.key().raw();
        return switch (declared.raw().getName()) {
            case "java.util.ArrayList", "java.util.AbstractList" -> new ArrayList<>();
            case "java.util.LinkedList", "java.util.Queue", "java.util.Deque" -> new LinkedList<>();
            case "java.util.ArrayDeque" -> new ArrayDeque<>();
            case "java.util.Vector" -> new Vector<>();
            case "java.util.Stack" -> new Stack<>();
            case "java.util.concurrent.CopyOnWriteArrayList" -> new CopyOnWriteArrayList<>();
            case "java.util.HashSet", "java.util.LinkedHashSet", "java.util.SequencedSet" -> new LinkedHashSet<>();
            case "java.util.TreeSet", "java.util.SortedSet", "java.util.NavigableSet" -> new TreeSet<>();
            case "java.util.EnumSet" -> element.isEnum() ? EnumSet.noneOf((Class) element) : null;
            case "java.util.HashMap", "java.util.LinkedHashMap", "java.util.SequencedMap" -> new LinkedHashMap<>();
            case "java.util.TreeMap", "java.util.SortedMap", "java.util.NavigableMap" -> new TreeMap<>();
            case "java.util.EnumMap" -> key.isEnum() ? new EnumMap(key) : null;
            case "java.util.Hashtable" -> new Hashtable<>();
            case "java.util.Properties" -> new Properties();
            case "java.util.concurrent.ConcurrentMap", "java.util.concurrent.ConcurrentHashMap" ->
                new ConcurrentHashMap<>();
            case "java.util.concurrent.ConcurrentNavigableMap", "java.util.concurrent.ConcurrentSkipListMap" ->
                new ConcurrentSkipListMap<>();
            default -> null;
        };
    }
}
