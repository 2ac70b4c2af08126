package dev.yonder.objects.tables;

import dev.yonder.objects.types.JavaType;
import org.jspecify.annotations.Nullable;

/** Gives the cells of a received table their declared types, by the same rules as any argument. */
public interface CellReader {
    /** For a wire value. */
    @Nullable
    Object unbox(@Nullable Object node, JavaType declared);

    /** For a Java value. */
    @Nullable
    Object fit(@Nullable Object value, JavaType declared);
}
