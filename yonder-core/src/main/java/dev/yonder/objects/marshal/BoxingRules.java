package dev.yonder.objects.marshal;

import dev.yonder.objects.model.Kind;
import dev.yonder.objects.types.JavaType;
import org.jspecify.annotations.Nullable;

/** How each kind of value crosses. The rules call a boxer back for a value's parts, so it sees them only as this. */
public interface BoxingRules {
    @Nullable
    Object box(Boxer boxer, Object value, Kind kind, JavaType declared);

    /** Copies an object that has a lifecycle. */
    Object copy(Boxer boxer, Object value, JavaType declared);

    @Nullable
    Object unbox(Unboxer unboxer, Object node, JavaType declared);

    /** Makes a value one of the declared type, which it is not yet. */
    Object convert(Unboxer unboxer, Object value, JavaType declared);
}
