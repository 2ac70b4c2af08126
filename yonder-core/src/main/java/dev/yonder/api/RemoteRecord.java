package dev.yonder.api;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a record whose class is not known here. Sent to a peer that knows it, it is that record again.
 *
 * @param typeName the binary name of the record's class
 * @param components its components, in order
 */
public record RemoteRecord(String typeName, Map<String, @Nullable Object> components) {
    /** Copies {@code components}. */
    public RemoteRecord {
        components = Collections.unmodifiableMap(new LinkedHashMap<>(components));
    }

    /** Returns what the record itself would by default. */
    @Override
    public String toString() {
        String simpleName = typeName.substring(Math.max(typeName.lastIndexOf('.'), typeName.lastIndexOf('$')) + 1);
        return components.entrySet().stream().map(Object::toString).collect(joining(", ", simpleName + "[", "]"));
    }
}
