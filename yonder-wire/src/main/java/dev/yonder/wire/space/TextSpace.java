package dev.yonder.wire.space;

import java.util.Arrays;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Strings whose length, in code points, lies in a range, and which may be limited to a set of characters. */
public final class TextSpace extends Space {
    private static final String ALPHANUMERIC = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    private final long minLength;
    private final long maxLength;

    /** Sorted, or null for any character. */
    private final int @Nullable [] codePoints;

    private TextSpace(long minLength, long maxLength, @Nullable String charset, Map<String, ?> metadata) {
        super(metadata);
        Checks.requireRange("length", 0, minLength, maxLength);
        this.minLength = minLength;
        this.maxLength = maxLength;
        this.codePoints = charset == null
                ? null
                : charset.codePoints().distinct().sorted().toArray();
    }

    /** Returns the space of strings of any characters. Its samples are alphanumeric. */
    public static TextSpace of(long minLength, long maxLength) {
        return new TextSpace(minLength, maxLength, null, Map.of());
    }

    /** Returns the space of strings of these characters. */
    public static TextSpace of(long minLength, long maxLength, String charset) {
        return new TextSpace(minLength, maxLength, charset, Map.of());
    }

    static TextSpace read(SpaceFields fields) {
        String charset = fields.optional("charset") == null ? null : fields.get("charset", String.class);
        return new TextSpace(fields.integer("min_length"), fields.integer("max_length"), charset, fields.metadata());
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        document.put("min_length", minLength);
        document.put("max_length", maxLength);
        document.put("charset", charset());
    }

    /** Returns the fewest code points in a string. */
    public long minLength() {
        return minLength;
    }

    /** Returns the most code points in a string. */
    public long maxLength() {
        return maxLength;
    }

    /** Returns the allowed characters in order of code point, or null if all are. */
    public @Nullable String charset() {
        return codePoints == null ? null : new String(codePoints, 0, codePoints.length);
    }

    @Override
    public TextSpace withMetadata(Map<String, ?> metadata) {
        return new TextSpace(minLength, maxLength, charset(), metadata);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        if (!(value instanceof String text)) {
            return false;
        }
        int length = text.codePointCount(0, text.length());
        int[] allowed = codePoints;
        return length >= minLength
                && length <= maxLength
                && (allowed == null || text.codePoints().allMatch(c -> Arrays.binarySearch(allowed, c) >= 0));
    }

    @Override
    public String sample(RandomGenerator random) {
        int[] alphabet =
                codePoints != null ? codePoints : ALPHANUMERIC.codePoints().toArray();
        Checks.require(alphabet.length > 0 || minLength == 0, "a TextSpace with no characters has no string to sample");
        long length = alphabet.length == 0 ? 0 : Sampling.integer(minLength, maxLength, random);
        StringBuilder text = new StringBuilder();
        for (long i = 0; i < length; i++) {
            text.appendCodePoint(alphabet[random.nextInt(alphabet.length)]);
        }
        return text.toString();
    }

    @Override
    public BatchedSpace batch(int size) {
        return BatchedSpace.of(this, size).withMetadata(metadata());
    }
}
