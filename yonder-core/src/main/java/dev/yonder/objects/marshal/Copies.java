package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Schema;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies of things that have a lifecycle: mutable collections, and plain objects field by field. */
final class Copies {
    private Copies() {}

    /** Whether an object that would be a reference is copied along with what contains it. */
    static boolean applies(Copying copying, Class<?> type, JavaType declared) {
        return switch (copying) {
            case NONE -> false;
            case CONTAINERS -> isContainer(type) && Classes.isJdk(declared.raw());
            case BY_VALUE ->
                isContainer(type)
                        || !(declared.raw().isInterface() || declared.raw() == Object.class || declared.isLoose());
            case SNAPSHOT -> true;
        };
    }

    static Object box(Boxer boxer, Object value, JavaType declared) {
        if (!boxer.slots().enter(value)) {
            throw new RefusedException("a " + value.getClass().getName()
                    + " contains itself, and a cycle cannot be copied; send it as a reference");
        }
        try {
            Tagged again = boxer.slots().mention(value);
            if (again != null) {
                return again;
            }
            if (isContainer(value.getClass()) && !isOwnContainer(boxer, value, declared)) {
                return container(boxer, value, declared);
            }
            return object(boxer, value, declared);
        } finally {
            boxer.slots().leave(value);
        }
    }

    static Object unboxObject(Unboxer unboxer, Tagged node, JavaType declared) {
        List<?> nodes = Expect.list(node.value(), 2);
        Schema schema = unboxer.marshaller.descriptions.schema(nodes.get(0));
        List<?> parts = nodes.subList(2, nodes.size());
        Class<?> known = unboxer.knownClass(schema, declared);
        Class<?> type = known != null && mayBuild(unboxer, node, known, declared) ? known : null;
        if (type == null && !unboxer.dynamic) {
            throw known == null
                    ? Unboxer.unknown(schema.typeName)
                    : new RefusedException(
                            "a copy of a " + known.getName() + " arrived where the receiver expects a" + " reference; "
                                    + (unboxer.marshaller.isPeerUntyped()
                                            ? "pass the proxy that it is a copy of"
                                            : "mark it @ByValue, or list it in the builder's byValue, on both peers"));
        }
        Unboxer inner = unboxer.copying == Copying.SNAPSHOT ? unboxer : unboxer.copying(Copying.BY_VALUE);
        Object copy = type == null
                ? Records.standIn(inner, schema, parts)
                : Records.build(inner, schema, type, parts, declared);
        unboxer.slots().define(nodes.get(1), copy);
        return copy;
    }

    @SuppressWarnings("unchecked") // The containers are new, and hold any object.
    static Object unboxCollection(Unboxer unboxer, List<?> parts, JavaType declared) {
        Object order = unboxer.unbox(parts.get(2), JavaType.of(Comparator.class));
        Object copy = Containers.create(Expect.string(parts.get(1)), (Comparator<Object>) order);
        List<?> items = Expect.list(parts.get(3));
        if (copy instanceof Map<?, ?> map) {
            unboxer.unboxEntries(items, declared, (Map<@Nullable Object, @Nullable Object>) map);
        } else {
            @Nullable Object[] values = unboxer.unboxAll(items, declared.element());
            if (copy instanceof LinkedHashSet) {
                unboxer.checkKeys(values, 1);
            }
            ((Collection<@Nullable Object>) copy).addAll(Arrays.asList(values));
        }
        unboxer.slots().define(parts.get(0), copy);
        return copy;
    }

    private static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || Map.Entry.class.isAssignableFrom(type);
    }

    /** Only where this end would send a copy too; otherwise a peer could forge any class, past its constructor. */
    private static boolean mayBuild(Unboxer unboxer, Tagged node, Class<?> type, JavaType declared) {
        return !type.isRecord()
                && !Gate.isForbidden(type)
                && (unboxer.isAskedFor(node)
                        || unboxer.marshaller.types.options.isByValue(type)
                        || (unboxer.copying != Copying.CONTAINERS && applies(unboxer.copying, type, declared)));
    }

    /** A user's collection class that is declared as itself has to arrive as itself. */
    private static boolean isOwnContainer(Boxer boxer, Object value, JavaType declared) {
        Class<?> type = declared.raw();
        return !Classes.isJdk(value.getClass())
                && (boxer.marshaller.types.options.isByValue(value.getClass()) || !Classes.isJdk(type));
    }

    private static Tagged container(Boxer boxer, Object value, JavaType declared) {
        if (value instanceof Map.Entry<?, ?> entry) {
            return boxer.entry(entry, declared);
        }
        Long slot = boxer.slots().assign(value);
        Object order = Containers.comparatorOf(value);
        return Tags.of(
                Tags.COLLECTION,
                slot,
                Containers.kindOf(value),
                order == null
                        ? null
                        : boxer.copying(Copying.NONE)
                                .box(
                                        order,
                                        JavaType.of(
                                                Comparator.class,
                                                value instanceof Map ? declared.key() : declared.element())),
                value instanceof Map<?, ?> map
                        ? boxer.boxEntries(map, declared)
                        : boxer.boxAll((Collection<?>) value, declared.element()));
    }

    private static Tagged object(Boxer boxer, Object value, JavaType declared) {
        if (value.getClass().isHidden() || value.getClass().isAnonymousClass()) {
            throw new RefusedException("a lambda or anonymous " + declared + " is code, and cannot be copied");
        }
        Layout layout = Layout.of(value.getClass());
        List<JavaType> types = boxer.copying == Copying.SNAPSHOT
                ? Snapshots.shownParts(boxer, layout, value, declared)
                : layout.types(declared);
        List<@Nullable Object> nodes = new ArrayList<>(List.of(Records.schemaId(boxer, layout)));
        if (!(value instanceof Record)) {
            nodes.add(boxer.slots().assign(value));
        }
        Records.boxParts(boxer, layout, value, types, nodes);
        return new Tagged(value instanceof Record ? Tags.RECORD : Tags.OBJECT, nodes);
    }
}
