package dev.yonder.wire.space;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A set of values, such as an environment's observations or actions. Spaces are immutable, and equal when their
 * documents are. Whatever is given an invalid argument throws {@link IllegalArgumentException}.
 */
public abstract sealed class Space
        permits BoxSpace,
                BinarySpace,
                DynamicBoxSpace,
                TextSpace,
                TupleSpace,
                DictSpace,
                UnionSpace,
                GraphSpace,
                BatchedSpace {
    private final Map<String, @Nullable Object> metadata;

    Space(Map<String, ?> metadata) {
        this.metadata = SpaceMetadata.freeze(metadata);
    }

    /** Returns the space that a document describes, given as {@link #toDocument} returns it. */
    public static Space fromDocument(@Nullable Object document) {
        SpaceFields fields = new SpaceFields(document);
        Space space = switch (fields.type()) {
            case "BoxSpace" -> BoxSpace.read(fields);
            case "BinarySpace" -> BinarySpace.read(fields);
            case "DynamicBoxSpace" -> DynamicBoxSpace.read(fields);
            case "TextSpace" -> TextSpace.read(fields);
            case "TupleSpace" -> new TupleSpace(fields.spaces(), fields.metadata());
            case "DictSpace" -> new DictSpace(fields.namedSpaces(), fields.metadata());
            case "UnionSpace" -> new UnionSpace(fields.spaces(), fields.metadata());
            case "GraphSpace" -> GraphSpace.read(fields);
            case "BatchedSpace" -> BatchedSpace.read(fields);
            default -> throw new IllegalArgumentException("there is no space type " + fields.type());
        };
        fields.requireAllRead();
        return space;
    }

    /** Returns a new document for this space: what a {@code space} tag holds. */
    public final Map<String, @Nullable Object> toDocument() {
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        document.put("type", getClass().getSimpleName());
        writeFields(document);
        if (!metadata.isEmpty()) {
            document.put("metadata", metadata);
        }
        return document;
    }

    abstract void writeFields(Map<String, @Nullable Object> document);

    /** Returns the notes on this space, such as {@code "kind": "image"}. They cannot be changed. */
    public final Map<String, @Nullable Object> metadata() {
        return metadata;
    }

    /** Returns this space with other metadata: null, booleans, numbers, strings, and lists and maps of these. */
    public abstract Space withMetadata(Map<String, ?> metadata);

    /** Tells whether the value belongs to this space. */
    public abstract boolean contains(@Nullable Object value);

    /** Returns a random value of this space. Equally seeded generators give equal values. */
    public abstract Object sample(RandomGenerator random);

    /** Returns the space of this many values taken together, along a new first axis. */
    public abstract Space batch(int size);

    /** Joins one or more values of this space into a value of its {@link #batch}. Bounds are not checked. */
    public final Object stack(List<?> values) {
        Checks.require(!values.isEmpty(), "there are no values to stack");
        return stackSome(values);
    }

    /** Values with no array form are batched as a list. */
    Object stackSome(List<?> values) {
        return List.copyOf(values);
    }

    /** Returns one value of this space from a value of its {@link #batch}. Arrays are copied. */
    public Object row(@Nullable Object batch, int index) {
        return Checks.as(List.class, "a batch of this space", batch).get(index);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Space space && toDocument().equals(space.toDocument());
    }

    @Override
    public final int hashCode() {
        return toDocument().hashCode();
    }

    @Override
    public final String toString() {
        return toDocument().toString();
    }
}
