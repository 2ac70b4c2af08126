package dev.yonder.wire.space;

import dev.yonder.wire.value.Tuple;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Pairs (index, value), in which the value belongs to the space at that index. */
public final class UnionSpace extends Space {
    private final List<Space> spaces;

    UnionSpace(List<? extends Space> spaces, Map<String, ?> metadata) {
        super(metadata);
        Checks.require(!spaces.isEmpty(), "a UnionSpace needs at least one space");
        this.spaces = List.copyOf(spaces);
    }

    /** Returns the union of one or more spaces. */
    public static UnionSpace of(Space... spaces) {
        return new UnionSpace(List.of(spaces), Map.of());
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        document.put("spaces", spaces.stream().map(Space::toDocument).toList());
    }

    /** Returns the alternatives. */
    public List<Space> spaces() {
        return spaces;
    }

    @Override
    public UnionSpace withMetadata(Map<String, ?> metadata) {
        return new UnionSpace(spaces, metadata);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        return value instanceof Tuple pair
                && pair.size() == 2
                && Checks.unwrapScalar(pair.get(0)) instanceof Number index
                && Checks.isInteger(index)
                && index.longValue() >= 0
                && index.longValue() < spaces.size()
                && spaces.get(index.intValue()).contains(pair.get(1));
    }

    @Override
    public Tuple sample(RandomGenerator random) {
        int index = random.nextInt(spaces.size());
        return Tuple.of((long) index, spaces.get(index).sample(random));
    }

    @Override
    public BatchedSpace batch(int size) {
        return BatchedSpace.of(this, size).withMetadata(metadata());
    }
}
