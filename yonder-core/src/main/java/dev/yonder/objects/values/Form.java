package dev.yonder.objects.values;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.PeerText;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One row of a table of forms. It turns whatever its two functions throw into a refusal. */
final class Form<T> implements ValueForm {
    private final Class<T> type;
    private final Function<T, Object> writer;
    private final Reader<T> reader;

    interface Reader<T> {
        T read(CheckedData data) throws Exception;
    }

    private Form(Class<T> type, Function<T, Object> writer, Reader<T> reader) {
        this.type = type;
        this.writer = writer;
        this.reader = reader;
    }

    static <T> ValueForm form(Class<T> type, Function<T, Object> writer, Reader<T> reader) {
        return new Form<>(type, writer, reader);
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

    @Override
    public String kind() {
        return type.getName();
    }

    @Override
    public Object write(Object value) {
        try {
            return writer.apply(type.cast(value));
        } catch (RuntimeException e) {
            throw new RefusedException("This " + kind() + " cannot be sent: " + PeerText.reason(e));
        }
    }

    @Override
    public Object read(@Nullable Object data) {
        try {
            return type.cast(reader.read(new CheckedData(data)));
        } catch (Exception | StackOverflowError e) {
            throw new RefusedException("The peer's " + kind() + " cannot be built here: " + PeerText.reason(e));
        }
    }
}
