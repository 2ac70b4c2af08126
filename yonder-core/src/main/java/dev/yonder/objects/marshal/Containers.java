package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The few collection classes that copies arrive as. Each keeps the order and the lookup of those it stands for. */
@SuppressWarnings({"JdkObsolete", "IdentityHashMapUsage"}) // A copy is of the original's kind.
final class Containers {
    /** Subclasses come first. */
    private static final List<Class<?>> EXACT = List.of(
            Stack.class,
            Vector.class,
            Properties.class,
            Hashtable.class,
            ConcurrentSkipListMap.class,
            ConcurrentSkipListSet.class,
            ConcurrentLinkedQueue.class,
            ConcurrentLinkedDeque.class,
            LinkedBlockingQueue.class,
            ArrayBlockingQueue.class);

    private Containers() {}

    /** Its own class where that is needed to be of the declared type; otherwise the plainest that will do. */
    static String kindOf(Object container, Class<?> declared) {
        String plain = plainKindOf(container);
        for (Class<?> exact : EXACT) {
            if (exact.isInstance(container) && !declared.isInstance(create(plain, null))) {
                return exact.getSimpleName();
            }
        }
        return plain;
    }

    /** Boxes what a container is made with: its comparator, its capacity or its defaults, if it has any. */
    static @Nullable Object boxSetting(Boxer boxer, Object container, JavaType declared) {
        if (container instanceof Properties properties) {
            // A clone has the same defaults, and nothing else shows them.
            Properties inherited = (Properties) properties.clone();
            inherited.clear();
            return inherited.stringPropertyNames().stream()
                    .flatMap(name -> Stream.of(name, inherited.getProperty(name)))
                    .toList();
        } else if (container instanceof BlockingQueue<?> queue && !(queue instanceof PriorityBlockingQueue)) {
            long capacity = (long) queue.size() + queue.remainingCapacity();
            return capacity > 0 && capacity < Integer.MAX_VALUE ? capacity : null;
        }
        JavaType compared = container instanceof Map ? declared.key() : declared.element();
        return boxer.copying(Copying.NONE).box(comparatorOf(container), JavaType.of(Comparator.class, compared));
    }

    static Object unboxEmpty(Unboxer unboxer, String kind, @Nullable Object setting) {
        if (setting instanceof Long capacity) {
            unboxer.checkCount(kind.equals("ArrayBlockingQueue") ? capacity : 0);
            return create(kind, Expect.index(capacity, Integer.MAX_VALUE));
        } else if (setting instanceof List<?> nodes) {
            List<String> texts = Expect.strings(nodes);
            Properties defaults = new Properties();
            for (int i = 0; i + 1 < texts.size(); i += 2) {
                defaults.setProperty(texts.get(i), texts.get(i + 1));
            }
            return create(kind, defaults);
        }
        return create(kind, unboxer.unbox(setting, JavaType.of(Comparator.class)));
    }

    private static String plainKindOf(Object container) {
        if (container instanceof Map) {
            if (container instanceof SortedMap) {
                return "TreeMap";
            } else if (container instanceof ConcurrentHashMap) {
                return "ConcurrentHashMap";
            }
            return container instanceof IdentityHashMap ? "IdentityHashMap" : "LinkedHashMap";
        } else if (container instanceof Set) {
            return container instanceof SortedSet ? "TreeSet" : "LinkedHashSet";
        } else if (container instanceof LinkedList) {
            return "LinkedList";
        } else if (container instanceof PriorityQueue) {
            return "PriorityQueue";
        } else if (container instanceof PriorityBlockingQueue) {
            return "PriorityBlockingQueue";
        } else if (container instanceof Queue) {
            return container instanceof BlockingQueue ? "LinkedBlockingDeque" : "ArrayDeque";
        }
        return container instanceof CopyOnWriteArrayList ? "CopyOnWriteArrayList" : "ArrayList";
    }

    private static @Nullable Comparator<?> comparatorOf(Object container) {
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        } else if (container instanceof SortedSet<?> set) {
            return set.comparator();
        } else if (container instanceof PriorityBlockingQueue<?> queue) {
            return queue.comparator();
        }
        return container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    @SuppressWarnings("unchecked") // It compares whatever its container holds.
    static Object create(String kind, @Nullable Object setting) {
        Comparator<Object> order = setting instanceof Comparator ? (Comparator<Object>) setting : null;
        int capacity = setting instanceof Integer bound ? bound : Integer.MAX_VALUE;
        return switch (kind) {
            case "ArrayList" -> new ArrayList<>();
            case "LinkedList" -> new LinkedList<>();
            case "CopyOnWriteArrayList" -> new CopyOnWriteArrayList<>();
            case "ArrayDeque" -> new ArrayDeque<>();
            case "LinkedBlockingDeque" -> new LinkedBlockingDeque<>(capacity);
            case "LinkedBlockingQueue" -> new LinkedBlockingQueue<>(capacity);
            case "ArrayBlockingQueue" -> new ArrayBlockingQueue<>(setting instanceof Integer ? capacity : 1);
            case "ConcurrentLinkedQueue" -> new ConcurrentLinkedQueue<>();
            case "ConcurrentLinkedDeque" -> new ConcurrentLinkedDeque<>();
            case "ConcurrentSkipListSet" -> new ConcurrentSkipListSet<>(order);
            case "ConcurrentSkipListMap" -> new ConcurrentSkipListMap<>(order);
            case "Vector" -> new Vector<>();
            case "Stack" -> new Stack<>();
            case "Hashtable" -> new Hashtable<>();
            case "Properties" -> new Properties(setting instanceof Properties defaults ? defaults : null);
            case "PriorityQueue" -> new PriorityQueue<>(order);
            case "PriorityBlockingQueue" -> new PriorityBlockingQueue<>(1, order);
            case "LinkedHashSet" -> new LinkedHashSet<>();
            case "TreeSet" -> new TreeSet<>(order);
            case "LinkedHashMap" -> new LinkedHashMap<>();
            case "TreeMap" -> new TreeMap<>(order);
            case "ConcurrentHashMap" -> new ConcurrentHashMap<>();
            case "IdentityHashMap" -> new IdentityHashMap<>();
            default ->
                throw new RefusedException(
                        "collections of kind " + PeerText.printable(kind) + " are unknown to the receiver");
        };
    }
}
