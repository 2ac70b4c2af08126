package dev.yonder.objects;

import dev.yonder.api.ByValue;
import dev.yonder.api.RefusedException;
import dev.yonder.link.Expect;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies of things that have a lifecycle: mutable collections, and plain objects field by field. */
final class Copies {
    private static final ClassValue<Boolean> ANNOTATED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Classes.supertypes(type).stream().anyMatch(c -> c.isAnnotationPresent(ByValue.class));
        }
    };

    private Copies() {}

    /** Whether the user has asked that all instances of {@code type} be copied. */
    static boolean isMarked(Class<?> type, ObjectOptions options) {
        return ANNOTATED.get(type) || options.byValue().stream().anyMatch(listed -> listed.isAssignableFrom(type));
    }

    /** Whether an object that would be a reference is copied along with what contains it. */
    static boolean applies(Copying copying, Object value, JavaType declared) {
        return switch (copying) {
            case NONE -> false;
            case CONTAINERS -> isContainer(value) && Classes.isJdk(declared.raw());
            case BY_VALUE -> isContainer(value) || !(declared.raw().isInterface() || declared.raw() == Object.class);
            case SNAPSHOT -> true;
        };
    }

    /** Boxes an instance of a by-value type. */
    static Object boxByValue(Boxer boxer, Object value, JavaType declared) {
        Copying outer = boxer.copying;
        boxer.copying = Copying.BY_VALUE;
        try {
            return box(boxer, value, declared);
        } finally {
            boxer.copying = outer;
        }
    }

    static Object box(Boxer boxer, Object value, JavaType declared) {
        if (!boxer.slots.enter(value)) {
            throw new RefusedException("a " + value.getClass().getName()
                    + " contains itself, and a cycle cannot be copied; send it as a reference");
        }
        try {
            Tagged again = boxer.slots.mention(value);
            if (again != null) {
                return again;
            }
            if (isContainer(value) && !isOwnContainer(boxer, value, declared)) {
                return container(boxer, value, declared);
            }
            return object(boxer, value, declared);
        } finally {
            boxer.slots.leave(value);
        }
    }

    static Object unboxObject(Unboxer unboxer, List<?> nodes, JavaType declared) {
        Shape shape = unboxer.session.catalog.shape(nodes.get(0));
        List<?> parts = nodes.subList(2, nodes.size());
        Class<?> type = unboxer.knownClass(shape.typeName, declared);
        boolean outer = unboxer.acceptsCopies;
        if (type == null && !unboxer.dynamic) {
            throw Unboxer.unknown(shape.typeName);
        }
        // Otherwise a peer could forge an instance of any class in a signature, past its constructor.
        if (type != null && (type.isRecord() || !(outer || isMarked(type, unboxer.session.endpoint.options)))) {
            throw new RefusedException("a copy of a " + type.getName() + " arrived where the receiver expects a"
                    + " reference; mark it @ByValue, or list it in the builder's byValue, on both peers");
        }
        unboxer.acceptsCopies = true;
        try {
            Object copy = type == null
                    ? Records.standIn(shape, unboxer.unboxAll(parts, JavaType.ANY))
                    : Records.build(unboxer, shape, type, parts, declared);
            unboxer.slots.define(nodes.get(1), copy);
            return copy;
        } finally {
            unboxer.acceptsCopies = outer;
        }
    }

    @SuppressWarnings("unchecked") // The containers are new, and hold any object.
    static Object unboxCollection(Unboxer unboxer, List<?> parts, JavaType declared) {
        Object order = unboxer.unbox(parts.get(2), JavaType.of(Comparator.class));
        Object copy = Containers.create(Expect.string(parts.get(1)), (Comparator<Object>) order);
        List<?> items = Expect.list(parts.get(3));
        if (copy instanceof Map<?, ?> map) {
            unboxer.unboxEntries(items, declared, (Map<@Nullable Object, @Nullable Object>) map);
        } else {
            ((Collection<@Nullable Object>) copy).addAll(Arrays.asList(unboxer.unboxAll(items, declared.element())));
        }
        unboxer.slots.define(parts.get(0), copy);
        return copy;
    }

    private static boolean isContainer(Object value) {
        return value instanceof Collection || value instanceof Map || value instanceof Map.Entry;
    }

    /** A user's collection class that is declared as itself has to arrive as itself. */
    private static boolean isOwnContainer(Boxer boxer, Object value, JavaType declared) {
        Class<?> type = declared.raw();
        return !Classes.isJdk(value.getClass())
                && (isMarked(value.getClass(), boxer.session.endpoint.options) || !Classes.isJdk(type));
    }

    private static Tagged container(Boxer boxer, Object value, JavaType declared) {
        if (value instanceof Map.Entry<?, ?> entry) {
            return boxer.entry(entry, declared);
        }
        Long slot = boxer.slots.assign(value);
        Object order = Containers.comparatorOf(value);
        return Tags.of(
                Tags.COLLECTION,
                slot,
                Containers.kindOf(value),
                order == null
                        ? null
                        : boxer.box(
                                order,
                                JavaType.of(
                                        Comparator.class, value instanceof Map ? declared.key() : declared.element()),
                                Copying.NONE),
                value instanceof Map<?, ?> map
                        ? boxer.boxEntries(map, declared)
                        : boxer.boxAll((Collection<?>) value, declared.element()));
    }

    private static Tagged object(Boxer boxer, Object value, JavaType declared) {
        if (value.getClass().isHidden() || value.getClass().isAnonymousClass()) {
            throw new RefusedException("a lambda or anonymous " + declared + " is code, and cannot be copied");
        }
        Layout layout = Layout.of(value.getClass());
        if (boxer.copying == Copying.SNAPSHOT) {
            requireVisible(
                    layout,
                    value,
                    boxer.session.endpoint.exposures.of(value, declared, false).view());
        }
        List<@Nullable Object> nodes =
                new ArrayList<>(List.of(Records.shapeId(boxer, layout), boxer.slots.assign(value)));
        Records.boxParts(boxer, layout, value, declared, nodes);
        return new Tagged(Tags.OBJECT, nodes);
    }

    /** It is the peer that asks for a snapshot, so one may hold only what the peer could read member by member. */
    private static void requireVisible(Layout layout, Object value, View view) {
        for (int i = 0; i < layout.names().size(); i++) {
            Field field = layout.field(i);
            View.PublicField shown = view.fields().get(field.getName());
            if (!(shown != null && shown.field().equals(field))
                    && !hasGetter(view, value, field, layout.get(value, i))) {
                throw new RefusedException(
                        "a snapshot of this " + view.name() + " would show the field " + field.getName()
                                + ", which no public getter of that type returns; if that is fine, mark its class @ByValue");
            }
        }
    }

    private static boolean hasGetter(View view, Object instance, Field field, @Nullable Object content) {
        String name = field.getName();
        String capitalized = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        for (String candidate : List.of(name, "get" + capitalized, "is" + capitalized)) {
            Operation operation = view.find(candidate + "()");
            Method getter = operation == null ? null : operation.invocable();
            try {
                if (getter != null
                        && showsAsMuch(getter, field)
                        && Objects.deepEquals(getter.invoke(instance), content)) {
                    return true;
                }
            } catch (ReflectiveOperationException e) {
                throw new RefusedException(operation + " failed during a snapshot: " + e.getCause(), e, false);
            }
        }
        return false;
    }

    /** The copy shows a part under its field's type, which must not have more members than the getter's. */
    private static boolean showsAsMuch(Method getter, Field field) {
        return Classes.isJdk(field.getType()) || field.getType().isAssignableFrom(getter.getReturnType());
    }
}
