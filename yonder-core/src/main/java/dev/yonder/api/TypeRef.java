package dev.yonder.api;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/**
 * Names a generic type: {@code new TypeRef<List<Item>>() {}}.
 *
 * @param <T> the type
 */
@SuppressWarnings("unused") // T is read by reflection.
public abstract class TypeRef<T> {
    private final Type type;

    /** Reads the type argument from the subclass. */
    protected TypeRef() {
        if (!(getClass().getGenericSuperclass() instanceof ParameterizedType supertype)) {
            throw new IllegalArgumentException("TypeRef needs a type argument, as in new TypeRef<List<Item>>() {}");
        }
        this.type = supertype.getActualTypeArguments()[0];
    }

    /** Returns the type. */
    public final Type type() {
        return type;
    }
}
