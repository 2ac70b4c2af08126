package dev.yonder.objects.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Has instances of {@code type} cross as values of type {@code form}. */
public record Adapter<T, F>(
        Class<T> type,
        Class<F> form,
        Function<? super T, ? extends F> toForm,
        Function<? super F, ? extends T> fromForm) {
    public Object write(Object value) {
        return toForm.apply(type.cast(value));
    }

    @SuppressWarnings("unchecked") // It was unboxed as the form, which may be a primitive type.
    public Object read(@Nullable Object value) {
        return fromForm.apply((F) value);
    }
}
