package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.jdk.BufferType;
import dev.yonder.objects.model.Adapter;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Makes a received value one of its declared type, wherever that leaves it the same value. */
final class Conversions {
    private Conversions() {}

    /** @throws RefusedException if there is no such conversion */
    static Object convert(Unboxer unboxer, Object value, JavaType declared) {
        Class<?> boxed = declared.boxed();
        Object converted;
        BufferType buffer = boxed == ByteBuffer.class ? null : BufferType.named(boxed);
        if (value instanceof NdArray array && buffer != null) {
            converted = buffer.wrap(convert(unboxer, array, JavaType.of(buffer.element.arrayType())));
        } else if (value instanceof NdArray array) {
            converted = JavaArrays.fromNd(unboxer, array, declared);
        } else if (value instanceof byte[] bytes && boxed == ByteBuffer.class) {
            converted = ByteBuffer.wrap(bytes);
        } else if (value instanceof String name && boxed.isEnum()) {
            converted = Records.constant(boxed, name);
        } else if (unboxer.marshaller.isPeerUntyped()
                && value instanceof Instant instant
                && boxed == OffsetDateTime.class) {
            // Such a peer has one type for both.
            converted = instant.atOffset(ZoneOffset.UTC);
        } else if (unboxer.marshaller.isPeerUntyped()
                && value instanceof OffsetDateTime time
                && boxed == Instant.class) {
            converted = time.toInstant();
        } else if (unboxer.marshaller.isPeerUntyped()
                && value instanceof Character
                && boxed.isAssignableFrom(String.class)) {
            converted = value.toString();
        } else if (unboxer.byName
                && boxed == NdArray.class
                && Classes.unboxed(value.getClass()).isPrimitive()) {
            converted = NdArray.wrapArray(JavaArrays.of(Classes.unboxed(value.getClass()), new Object[] {value}))
                    .reshape();
        } else {
            converted = Scalars.convert(value, boxed);
        }
        if (converted != null) {
            return converted;
        }
        if (declared.isLoose()) {
            return value;
        }
        for (Adapter<?, ?> adapter : unboxer.marshaller.types.options.adapters()) {
            // An untyped peer was given the bare form, and sends that back.
            if (unboxer.marshaller.isPeerUntyped() && adapter.type() == boxed) {
                return adapter.read(unboxer.fit(value, JavaType.of(adapter.form())));
            }
        }
        throw new RefusedException(
                "a " + nameOf(unboxer.marshaller.types, value) + " arrived where " + declared + " is declared");
    }

    private static String nameOf(LocalTypes types, Object value) {
        return switch (types.kindOf(value.getClass())) {
            case FROZEN_LIST -> "List that cannot change";
            case FROZEN_SET -> "Set that cannot change";
            case FROZEN_MAP -> "Map that cannot change";
            default -> value.getClass().getTypeName();
        };
    }
}
