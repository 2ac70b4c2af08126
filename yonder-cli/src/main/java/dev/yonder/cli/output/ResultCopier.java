package dev.yonder.cli.output;

import dev.yonder.Yonder;
import dev.yonder.api.Member;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.RemoteRecord;
import dev.yonder.cli.format.NdArrays;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces the references in a result with copies, wherever the server can give one. */
public final class ResultCopier {
    /** Ends the descent where a server returns a new object at every level. */
    private static final int DEEPEST = 64;

    private static final Set<String> COLLECTION = Set.of("toArray", "containsAll", "iterator", "spliterator");
    private static final Set<String> MAP = Set.of("entrySet", "keySet", "containsValue", "getOrDefault");

    private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

    private ResultCopier() {}

    public static @Nullable Object local(@Nullable Object result) {
        return new ResultCopier().copy(result);
    }

    private @Nullable Object copy(@Nullable Object value) {
        if (value instanceof RemoteObject remote) {
            return enclosing.size() < DEEPEST && enclosing.add(remote) ? fetch(remote) : remote;
        } else if (!(value instanceof Collection || value instanceof Map)) {
            return copyParts(value);
        } else if (!enclosing.add(value)) {
            throw new RefusedException("it contains itself, which JSON cannot show");
        }
        try {
            return copyParts(value);
        } finally {
            enclosing.remove(value);
        }
    }

    private @Nullable Object copyParts(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return copy(optional.orElse(null));
        } else if (value instanceof RemoteRecord record) {
            return copy(record.components());
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(key, copy(item)));
            return copy;
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return new AbstractMap.SimpleEntry<>(copy(entry.getKey()), copy(entry.getValue()));
        }
        List<?> items = NdArrays.isPrimitiveArray(value) ? null : NdArrays.items(value);
        if (items == null) {
            return value;
        }
        List<@Nullable Object> copies = new ArrayList<>(items.size());
        items.forEach(item -> copies.add(copy(item)));
        return copies;
    }

    private @Nullable Object fetch(RemoteObject remote) {
        try {
            return copy(Yonder.<Object>snapshot(remote));
        } catch (RefusedException holdsWhatCannotBeCopied) {
            if (is(remote, COLLECTION)) {
                return copy(remote.call("toArray"));
            } else if (is(remote, MAP) && remote.call("keySet") instanceof RemoteObject keys) {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (Object key : Objects.requireNonNull(NdArrays.items(keys.call("toArray")))) {
                    map.put(key, copy(remote.call("get", key)));
                }
                return map;
            }
            return remote;
        } finally {
            enclosing.remove(remote);
        }
    }

    private static boolean is(RemoteObject remote, Set<String> methods) {
        return remote.members().stream().map(Member::name).toList().containsAll(methods);
    }
}
