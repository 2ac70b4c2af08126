package dev.yonder.objects.blank;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import org.jspecify.annotations.Nullable;

/** The handler of a proxy whose fields are redirected too. It is also given the methods that are not public. */
public interface FieldHandler extends InvocationHandler {
    @Nullable
    Object read(Field field) throws ReflectiveOperationException;

    void write(Field field, @Nullable Object value) throws ReflectiveOperationException;
}
