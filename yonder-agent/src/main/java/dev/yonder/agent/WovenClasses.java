package dev.yonder.agent;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The accessors that each loaded class has, and the classes that could not be given theirs. */
final class WovenClasses {
    @GuardedBy("this")
    private final Map<ClassLoader, Map<String, List<Accessor>>> byLoader = new WeakHashMap<>();

    @GuardedBy("this")
    private final Map<ClassLoader, Map<String, List<String>>> supertypes = new WeakHashMap<>();

    /** By the name of a class, why some code still uses its fields directly. */
    @GuardedBy("this")
    private final Map<String, String> obstacles = new HashMap<>();

    synchronized void add(ClassLoader loader, String name, List<Accessor> accessors) {
        Map<String, List<Accessor>> classes = byLoader.get(loader);
        if (classes == null) {
            classes = new HashMap<>();
            byLoader.put(loader, classes);
        }
        // If the loader defines a name a second time, that fails and the first class stays.
        classes.putIfAbsent(name, accessors);
    }

    synchronized boolean contains(ClassLoader loader, String name) {
        return byLoader.getOrDefault(loader, Map.of()).containsKey(name);
    }

    synchronized List<Accessor> accessorsOf(ClassLoader loader, String name) {
        return byLoader.getOrDefault(loader, Map.of()).getOrDefault(name, List.of());
    }

    /** What {@link Neighbours} has learnt about a loader's classes. */
    synchronized Map<String, List<String>> supertypesIn(ClassLoader loader) {
        Map<String, List<String>> known = supertypes.get(loader);
        if (known == null) {
            known = new ConcurrentHashMap<>();
            supertypes.put(loader, known);
        }
        return known;
    }

    synchronized void addObstacle(String name, String reason) {
        obstacles.putIfAbsent(name, reason);
    }

    synchronized @Nullable String obstacleFor(String name) {
        return obstacles.get(name);
    }

    /** Returns the classes that have an accessor for one of these types. It waits for those that are being loaded. */
    List<Class<?>> usersOf(Set<String> types) {
        List<Class<?>> users = new ArrayList<>();
        for (Map.Entry<ClassLoader, String> user : namesOfUsers(types)) {
            try {
                users.add(Class.forName(user.getValue().replace('/', '.'), false, user.getKey()));
            } catch (ClassNotFoundException | LinkageError neverDefined) {
                // Then none of its code runs.
            }
        }
        return users;
    }

    private synchronized List<Map.Entry<ClassLoader, String>> namesOfUsers(Set<String> types) {
        List<Map.Entry<ClassLoader, String>> users = new ArrayList<>();
        for (Map.Entry<ClassLoader, Map<String, List<Accessor>>> ofLoader : byLoader.entrySet()) {
            for (Map.Entry<String, List<Accessor>> woven : ofLoader.getValue().entrySet()) {
                if (targetsAny(woven.getValue(), types)) {
                    users.add(Map.entry(ofLoader.getKey(), woven.getKey()));
                }
            }
        }
        return users;
    }

    static boolean targetsAny(List<Accessor> accessors, Set<String> types) {
        for (Accessor accessor : accessors) {
            String target = accessor.target();
            if (target != null && types.contains(target)) {
                return true;
            }
        }
        return false;
    }
}
