package dev.yonder.objects.values;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A checked view of plain data from a peer. A wrong shape gives an {@link IllegalArgumentException}. */
public record CheckedData(@Nullable Object value) {
    private static final int MAX_NAME = 1_000;

    /** Returns a string of any length. */
    public String text() {
        return as(String.class, "a string");
    }

    /** Returns a string of at most {@code limit} characters. */
    public String text(int limit) {
        String text = text();
        if (text.length() > limit) {
            throw new IllegalArgumentException(text.length() + " characters are above the limit of " + limit);
        }
        return text;
    }

    /** Returns a string of any length, or null. */
    public @Nullable String textOrNull() {
        return value == null ? null : text();
    }

    /** Returns a string short enough for any parser or cache. */
    public String name() {
        return text(MAX_NAME);
    }

    /** Returns a 32-bit integer. */
    public int int32() {
        return within(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Returns an integer from {@code min} to {@code max}, both included. */
    public int within(int min, int max) {
        long number = int64();
        if (number < min || number > max) {
            throw new IllegalArgumentException(number + " is outside " + min + " to " + max);
        }
        return (int) number;
    }

    /** Returns a list, or an empty one for null. */
    public List<?> listOrEmpty() {
        return value == null ? List.of() : as(List.class, "a list");
    }

    /** Returns a map. */
    public Map<?, ?> map() {
        return as(Map.class, "a map");
    }

    long int64() {
        return value instanceof Integer small ? small : as(Long.class, "an integer");
    }

    double real() {
        return value instanceof Double real ? real : (double) int64();
    }

    boolean bool() {
        return as(Boolean.class, "a boolean");
    }

    byte[] bytes() {
        return as(byte[].class, "bytes");
    }

    boolean isText() {
        return value instanceof String;
    }

    /** Returns this, once it is known to be a list of exactly {@code size} items. */
    CheckedData sized(int size) {
        int actual = as(List.class, "a list").size();
        if (actual != size) {
            throw new IllegalArgumentException("expected " + size + " items, not " + actual);
        }
        return this;
    }

    CheckedData at(int index) {
        return new CheckedData(listOrEmpty().get(index));
    }

    int int32(int index) {
        return at(index).int32();
    }

    long int64(int index) {
        return at(index).int64();
    }

    double real(int index) {
        return at(index).real();
    }

    String name(int index) {
        return at(index).name();
    }

    private <T> T as(Class<T> type, String expected) {
        if (!type.isInstance(value)) {
            String actual = value == null ? "null" : value.getClass().getSimpleName();
            throw new IllegalArgumentException("expected " + expected + ", not " + actual);
        }
        return type.cast(value);
    }
}
