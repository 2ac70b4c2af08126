package dev.yonder.objects.values;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.PeerText;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of value is written as plain data: null, Boolean, Long, Double, String, byte[], and lists and
 * string-keyed maps of those. Both directions fail with {@link RefusedException} and nothing else.
 */
public final class ValueForm {
    private final Class<?> type;
    private final Function<Object, Object> writer;
    private final Reader<?> reader;

    interface Reader<T> {
        T read(CheckedData data) throws Exception;
    }

    private <T> ValueForm(Class<T> type, Function<T, Object> writer, Reader<T> reader) {
        this.type = type;
        this.writer = value -> writer.apply(type.cast(value));
        this.reader = reader;
    }

    static <T> ValueForm form(Class<T> type, Function<T, Object> writer, Reader<T> reader) {
        return new ValueForm(type, writer, reader);
    }

    /** The form of a type whose short {@code toString} says everything. */
    static <T> ValueForm text(Class<T> type, Function<String, T> parser) {
        return form(type, Object::toString, data -> parser.apply(data.name()));
    }

    static Object list(@Nullable Object... items) {
        return Arrays.asList(items);
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    /** Returns the kind's name on the wire, which is that of its public Java type. */
    public String kind() {
        return type.getName();
    }

    /** Returns the plain data for {@code value}. */
    public Object write(Object value) {
        try {
            return writer.apply(value);
        } catch (RuntimeException e) {
            throw new RefusedException("This " + kind() + " cannot be sent: " + PeerText.reason(e));
        }
    }

    /** Builds the value from data that a peer sent. */
    public Object read(@Nullable Object data) {
        try {
            return type.cast(reader.read(new CheckedData(data)));
        } catch (Exception | StackOverflowError e) {
            throw new RefusedException("The peer's " + kind() + " cannot be built here: " + PeerText.reason(e));
        }
    }
}
