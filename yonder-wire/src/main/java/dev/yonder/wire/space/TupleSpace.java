package dev.yonder.wire.space;

import dev.yonder.wire.value.Tuple;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tuples with one item from each of several spaces. */
public final class TupleSpace extends Space {
    private final List<Space> spaces;

    TupleSpace(List<? extends Space> spaces, Map<String, ?> metadata) {
        super(metadata);
        this.spaces = List.copyOf(spaces);
    }

    /** Returns the space of tuples with an item from each of these. */
    public static TupleSpace of(Space... spaces) {
        return new TupleSpace(List.of(spaces), Map.of());
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        document.put("spaces", spaces.stream().map(Space::toDocument).toList());
    }

    /** Returns the items' spaces. */
    public List<Space> spaces() {
        return spaces;
    }

    @Override
    public TupleSpace withMetadata(Map<String, ?> metadata) {
        return new TupleSpace(spaces, metadata);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        return value instanceof Tuple tuple
                && tuple.size() == spaces.size()
                && IntStream.range(0, spaces.size()).allMatch(i -> spaces.get(i).contains(tuple.get(i)));
    }

    @Override
    public Tuple sample(RandomGenerator random) {
        return each(i -> spaces.get(i).sample(random));
    }

    @Override
    public TupleSpace batch(int size) {
        return new TupleSpace(spaces.stream().map(space -> space.batch(size)).toList(), metadata());
    }

    @Override
    Tuple stackSome(List<?> values) {
        return each(i ->
                spaces.get(i).stack(values.stream().map(value -> item(value, i)).toList()));
    }

    @Override
    public Tuple row(@Nullable Object batch, int index) {
        return each(i -> spaces.get(i).row(item(batch, i), index));
    }

    private Tuple each(IntFunction<Object> item) {
        return Tuple.copyOf(IntStream.range(0, spaces.size()).mapToObj(item).toList());
    }

    private @Nullable Object item(@Nullable Object value, int index) {
        Tuple tuple = Checks.as(Tuple.class, "a value of a TupleSpace", value);
        if (tuple.size() != spaces.size()) {
            throw new IllegalArgumentException("expected a tuple of " + spaces.size() + ", not of " + tuple.size());
        }
        return tuple.get(index);
    }
}
