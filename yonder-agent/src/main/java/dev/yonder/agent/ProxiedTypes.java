package dev.yonder.agent;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The types that some proxy has, or is about to have. */
final class ProxiedTypes {
    /** An accessor knows its target only by name, which a class of another loader may share. That only costs time. */
    final Set<String> names = ConcurrentHashMap.newKeySet();

    /** The boot loader's key is null. */
    @GuardedBy("this")
    private final Map<@Nullable ClassLoader, Map<String, Witnesses>> byLoader = new WeakHashMap<>();

    void addAll(Collection<Class<?>> types) {
        for (Class<?> type : types) {
            add(type, new Witnesses(type));
            names.add(Type.getInternalName(type));
        }
    }

    synchronized boolean contains(@Nullable ClassLoader loader, String name) {
        return byLoader.getOrDefault(loader, Map.of()).containsKey(name);
    }

    /** The fields of {@code type} that tell {@code reader} a local object. None, unless {@code loader} defines both. */
    synchronized List<Witnesses.Witness> witnesses(@Nullable ClassLoader loader, String type, String reader) {
        Witnesses all = byLoader.getOrDefault(loader, Map.of()).get(type);
        return all == null ? List.of() : all.readableBy(reader);
    }

    private synchronized void add(Class<?> type, Witnesses witnesses) {
        byLoader.computeIfAbsent(type.getClassLoader(), first -> new HashMap<>())
                .put(Type.getInternalName(type), witnesses);
    }
}
