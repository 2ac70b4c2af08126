package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.convert.ArrayItems;
import dev.yonder.objects.convert.Coercions;
import dev.yonder.objects.convert.ConcreteCollections;
import dev.yonder.objects.convert.Rounding;
import dev.yonder.objects.convert.Times;
import dev.yonder.objects.jdk.BufferType;
import dev.yonder.objects.model.Adapter;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.values.JdkValues;
import dev.yonder.objects.values.ValueForm;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.value.NdArray;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a received value one of its declared type, wherever that leaves it the same value. */
final class Conversions {
    private Conversions() {}

    /** @throws RefusedException if there is no such conversion */
    static Object convert(Unboxer unboxer, Object value, JavaType declared) {
        Object converted = direct(unboxer, value, declared);
        if (converted != null) {
            return converted;
        }
        Adapter<?, ?> adapter = declared.isLoose() ? null : adapterFor(unboxer.marshaller, declared);
        if (adapter != null) {
            return adapter.read(unboxer.fit(value, JavaType.of(adapter.form())));
        }
        try {
            converted = unboxer.marshaller.isPeerUntyped() ? coerce(unboxer, value, declared) : null;
        } catch (RefusedException doesNotFit) {
            if (!declared.isLoose()) {
                throw doesNotFit;
            }
        }
        if (converted == null && !declared.isLoose()) {
            throw new RefusedException(
                    "a " + nameOf(unboxer.marshaller.types, value) + " arrived where " + declared + " is declared");
        }
        return converted != null ? converted : value;
    }

    /** Whether a value that converts does so only by one of the {@link Coercions}, which overloads rank last. */
    static boolean isCoerced(Unboxer unboxer, Object value, JavaType declared) {
        return !declared.boxed().isInstance(value)
                && adapterFor(unboxer.marshaller, declared) == null
                && direct(unboxer, value, declared) == null;
    }

    /** A time may come with a zone, as the third of its {@code value} tag's parts. */
    static Object inZone(Object time, List<?> parts, JavaType declared) {
        try {
            return parts.size() > 2 ? Times.inZone(time, Expect.string(parts.get(2)), declared.raw()) : time;
        } catch (DateTimeException e) {
            throw new RefusedException(PeerText.printable(e.getMessage()) + "; convert the time to UTC", e, false);
        }
    }

    /** An array as it is to be in a {@code declared}, which for floats is rounded. */
    static NdArray rounded(Unboxer unboxer, NdArray array, JavaType declared) {
        boolean rounds =
                unboxer.marshaller.isPeerUntyped() && Classes.boxed(DenseArrays.leafOf(declared.raw())) == Float.class;
        return rounds ? Rounding.toFloats(array) : array;
    }

    private static @Nullable Object direct(Unboxer unboxer, Object value, JavaType declared) {
        Class<?> boxed = declared.boxed();
        Object converted;
        BufferType buffer = boxed == ByteBuffer.class ? null : BufferType.named(boxed);
        if (value instanceof NdArray array && buffer != null) {
            converted = buffer.wrap(convert(unboxer, array, JavaType.of(buffer.element.arrayType())));
        } else if (value instanceof NdArray array) {
            converted = JavaArrays.fromNd(unboxer, rounded(unboxer, array, declared), declared);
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
        } else if (unboxer.marshaller.isPeerUntyped() && value instanceof Double number && boxed == Float.class) {
            converted = Rounding.toFloat(number);
        } else if (unboxer.byName
                && boxed == NdArray.class
                && Classes.unboxed(value.getClass()).isPrimitive()) {
            converted = NdArray.wrapArray(JavaArrays.of(Classes.unboxed(value.getClass()), new Object[] {value}))
                    .reshape();
        } else {
            converted = Scalars.convert(value, boxed);
        }
        return converted;
    }

    /** An untyped peer was given the bare form, and sends that back. */
    private static @Nullable Adapter<?, ?> adapterFor(Marshaller marshaller, JavaType declared) {
        for (Adapter<?, ?> adapter : marshaller.types.options.adapters()) {
            if (marshaller.isPeerUntyped() && adapter.type() == declared.boxed()) {
                return adapter;
            }
        }
        return null;
    }

    private static @Nullable Object coerce(Unboxer unboxer, Object value, JavaType declared) {
        if (value instanceof NdArray array) {
            return array.rank() == 0
                    ? unboxer.fit(ArrayItems.at(array, 0), declared)
                    : fromArray(unboxer, array, declared);
        }
        if (value instanceof byte[] bytes && (declared.raw().isArray() || DenseArrays.isCollection(declared))) {
            return unboxer.fit(ArrayItems.ofBytes(bytes), declared);
        }
        JavaType source = ConcreteCollections.sourceOf(declared);
        if (source != null) {
            Object contents = value instanceof List<?> items && source.raw() == Set.class
                    ? FrozenCollections.collect(unboxer, items.toArray(), source, items)
                    : value;
            return source.raw().isInstance(contents) ? ConcreteCollections.of(contents, declared) : null;
        }
        Object coerced = Coercions.convert(value, declared.boxed());
        ValueForm form = coerced == null ? null : JdkValues.of(coerced.getClass());
        if (coerced != null && form != null && unboxer.borrows() && JdkValues.isMutableKind(form.kind())) {
            unboxer.slots().watch(new Slots.Watched(coerced, form, form.write(coerced)));
        }
        return unboxer.fit(coerced, coerced == null ? JavaType.ANY : declared);
    }

    /** Makes a collection, or an array of objects, of the items along an array's first axis. */
    private static @Nullable Object fromArray(Unboxer unboxer, NdArray array, JavaType declared) {
        Class<?> raw = declared.raw();
        if (!raw.isArray() && !DenseArrays.isCollection(declared)) {
            return null;
        }
        JavaType element = raw.isArray() ? declared.component() : declared.element();
        long count = array.shape()[0];
        unboxer.checkCount(element.component().raw().isPrimitive() ? count : Math.max(count, array.size()));
        @Nullable Object[] items = new Object[(int) count];
        for (int i = 0; i < items.length; i++) {
            Object item = raw.isArray() ? ArrayItems.at(array, i) : ArrayItems.inColumn(array, i, element.raw());
            // Where nothing is declared for the rows, they are what nested lists would have become.
            boolean isBareRow = item instanceof NdArray && element.raw() == Object.class;
            items[i] = unboxer.fit(item, isBareRow ? JavaType.of(List.class, element) : element);
        }
        return unboxer.fit(FrozenCollections.collect(unboxer, items, declared, List.of()), declared);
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
