package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.PeerText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/** The few collection classes that copies arrive as. Each keeps the order and the lookup of those it stands for. */
@SuppressWarnings({"JdkObsolete", "IdentityHashMapUsage"}) // A copy is of the original's kind.
final class Containers {
    private Containers() {}

    static String kindOf(Object container) {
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

    static @Nullable Comparator<?> comparatorOf(Object container) {
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        } else if (container instanceof SortedSet<?> set) {
            return set.comparator();
        } else if (container instanceof PriorityBlockingQueue<?> queue) {
            return queue.comparator();
        }
        return container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    static Object create(String kind, @Nullable Comparator<Object> order) {
        return switch (kind) {
            case "ArrayList" -> new ArrayList<>();
            case "LinkedList" -> new LinkedList<>();
            case "CopyOnWriteArrayList" -> new CopyOnWriteArrayList<>();
            case "ArrayDeque" -> new ArrayDeque<>();
            case "LinkedBlockingDeque" -> new LinkedBlockingDeque<>();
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
