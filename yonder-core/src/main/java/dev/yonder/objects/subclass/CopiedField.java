package dev.yonder.objects.subclass;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * A final field that some code reads directly, so a proxy must hold the original's value.
 *
 * @param field the field, already made accessible
 * @param getter the public method that simply returns the field, or null if the field itself is public
 */
public record CopiedField(Field field, @Nullable Method getter) {}
