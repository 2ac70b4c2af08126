package dev.yonder.wire.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Batches of values that have no array form, as nested lists with one level for each axis. UniEnv holds them in object
 * arrays, which it cannot send, so they cross between Java peers only.
 */
public final class BatchedSpace extends Space {
    private final Space single;
    private final long[] batchShape;

    private BatchedSpace(Space single, long[] batchShape, Map<String, ?> metadata) {
        super(metadata);
        Checks.require(batchShape.length > 0, "a BatchedSpace needs at least one axis");
        this.single = single;
        this.batchShape = Checks.shape(batchShape);
    }

    /** Returns the space of batches of this shape, which has at least one axis. */
    public static BatchedSpace of(Space single, long... batchShape) {
        return new BatchedSpace(single, batchShape, Map.of());
    }

    static BatchedSpace read(SpaceFields fields) {
        return new BatchedSpace(
                fromDocument(fields.get("single_space", Map.class)), fields.shape("batch_shape"), fields.metadata());
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        document.put("single_space", single.toDocument());
        document.put("batch_shape", Axes.toTuple(batchShape));
    }

    /** Returns the space of each value in a batch. */
    public Space single() {
        return single;
    }

    /** Returns the lengths of the nested lists. */
    public long[] batchShape() {
        return batchShape.clone();
    }

    @Override
    public BatchedSpace withMetadata(Map<String, ?> metadata) {
        return new BatchedSpace(single, batchShape, metadata);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        return contains(value, 0);
    }

    private boolean contains(@Nullable Object value, int axis) {
        if (axis == batchShape.length) {
            return single.contains(value);
        }
        return value instanceof List<?> list
                && list.size() == batchShape[axis]
                && list.stream().allMatch(item -> contains(item, axis + 1));
    }

    @Override
    public List<Object> sample(RandomGenerator random) {
        return sample(random, 0);
    }

    private List<Object> sample(RandomGenerator random, int axis) {
        List<Object> items = new ArrayList<>();
        for (long i = 0; i < batchShape[axis]; i++) {
            items.add(axis + 1 == batchShape.length ? single.sample(random) : sample(random, axis + 1));
        }
        return items;
    }

    @Override
    public BatchedSpace batch(int size) {
        return new BatchedSpace(single, Axes.prepend(size, batchShape), metadata());
    }
}
