package dev.yonder.wire.space;

import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of one space's document, read by type. A field that nothing reads is an error. */
final class SpaceFields {
    private final Map<?, ?> document;
    private final String type;
    private final Set<String> read = new HashSet<>(Set.of("type"));

    SpaceFields(@Nullable Object document) {
        this.document = Checks.as(Map.class, "a space's document", document);
        this.type = Checks.as(String.class, "a space's type", this.document.get("type"));
    }

    String type() {
        return type;
    }

    @Nullable
    Object optional(String name) {
        read.add(name);
        return document.get(name);
    }

    <T> T get(String name, Class<T> kind) {
        return Checks.as(kind, place(name), Checks.unwrapScalar(optional(name)));
    }

    long integer(String name) {
        return integer(name, optional(name));
    }

    @Nullable
    Long optionalInteger(String name) {
        return optional(name) == null ? null : integer(name);
    }

    long[] shape(String name) {
        List<?> axes = optional(name) instanceof Tuple tuple ? tuple.toList() : get(name, List.class);
        return axes.stream().mapToLong(axis -> integer(name, axis)).toArray();
    }

    DType dtype() {
        String name = get("dtype", String.class);
        for (DType dtype : DType.values()) {
            if (dtype.numpyName().equals(name)) {
                return dtype;
            }
        }
        throw new IllegalArgumentException(place("dtype") + " must be a name such as float32, not " + name);
    }

    NdArray bound(String name, DType dtype) {
        return NestedLists.toArray(optional(name), dtype, place(name));
    }

    List<Space> spaces() {
        List<?> documents = get("spaces", List.class);
        return documents.stream().map(Space::fromDocument).toList();
    }

    Map<String, Space> namedSpaces() {
        Map<?, ?> documents = get("spaces", Map.class);
        Map<String, Space> spaces = new HashMap<>();
        documents.forEach(
                (key, child) -> spaces.put(Checks.as(String.class, place("keys"), key), Space.fromDocument(child)));
        return spaces;
    }

    BoxSpace box(String name) {
        return Checks.as(BoxSpace.class, place(name), Space.fromDocument(get(name, Map.class)));
    }

    Map<String, ?> metadata() {
        return optional("metadata") == null ? Map.of() : SpaceMetadata.freeze(get("metadata", Map.class));
    }

    void requireAllRead() {
        for (Object name : document.keySet()) {
            if (!read.contains(name)) {
                throw new IllegalArgumentException("a " + type + " has no field " + name);
            }
        }
    }

    private long integer(String name, @Nullable Object field) {
        Object value = Checks.unwrapScalar(field);
        return value instanceof Number number && Checks.isInteger(number)
                ? number.longValue()
                : Checks.as(Long.class, place(name), value);
    }

    private String place(String name) {
        return "a " + type + "'s " + name;
    }
}
