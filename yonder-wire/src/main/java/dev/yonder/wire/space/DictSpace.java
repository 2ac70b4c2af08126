package dev.yonder.wire.space;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Maps with one value from each of several named spaces. */
public final class DictSpace extends Space {
    private final Map<String, Space> spaces;

    DictSpace(Map<String, ? extends Space> spaces, Map<String, ?> metadata) {
        super(metadata);
        Map<String, Space> sorted = new TreeMap<>(DictSpace::compareCodePoints);
        sorted.putAll(spaces);
        this.spaces = Collections.unmodifiableMap(new LinkedHashMap<>(sorted));
    }

    /** Returns the space of maps with exactly these keys. */
    public static DictSpace of(Map<String, ? extends Space> spaces) {
        return new DictSpace(spaces, Map.of());
    }

    /** Python's order, which differs from that of UTF-16 units beyond U+FFFF. */
    private static int compareCodePoints(String first, String second) {
        for (int i = 0; i < Math.min(first.length(), second.length()); i++) {
            if (first.codePointAt(i) != second.codePointAt(i)) {
                return first.codePointAt(i) - second.codePointAt(i);
            }
        }
        return first.length() - second.length();
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        document.put("spaces", each((key, space) -> space.toDocument()));
    }

    /** Returns the spaces, with their keys in order of code point. */
    public Map<String, Space> spaces() {
        return spaces;
    }

    @Override
    public DictSpace withMetadata(Map<String, ?> metadata) {
        return new DictSpace(spaces, metadata);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        return value instanceof Map<?, ?> map
                && spaces.keySet().equals(map.keySet())
                && spaces.entrySet().stream().allMatch(entry -> entry.getValue().contains(map.get(entry.getKey())));
    }

    @Override
    public Map<String, Object> sample(RandomGenerator random) {
        return each((key, space) -> space.sample(random));
    }

    @Override
    public DictSpace batch(int size) {
        return new DictSpace(each((key, space) -> space.batch(size)), metadata());
    }

    @Override
    Map<String, Object> stackSome(List<?> values) {
        List<? extends Map<?, ?>> maps =
                values.stream().map(this::withTheseKeys).toList();
        return each((key, space) ->
                space.stack(maps.stream().map(map -> map.get(key)).toList()));
    }

    @Override
    public Map<String, Object> row(@Nullable Object batch, int index) {
        Map<?, ?> map = withTheseKeys(batch);
        return each((key, space) -> space.row(map.get(key), index));
    }

    private <T> Map<String, T> each(BiFunction<String, Space, T> value) {
        Map<String, T> values = new LinkedHashMap<>();
        spaces.forEach((key, space) -> values.put(key, value.apply(key, space)));
        return values;
    }

    private Map<?, ?> withTheseKeys(@Nullable Object value) {
        Map<?, ?> map = Checks.as(Map.class, "a value of a DictSpace", value);
        if (!spaces.keySet().equals(map.keySet())) {
            throw new IllegalArgumentException("expected the keys " + spaces.keySet() + ", not " + map.keySet());
        }
        return map;
    }
}
