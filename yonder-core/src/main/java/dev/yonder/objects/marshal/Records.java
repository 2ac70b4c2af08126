package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteEnum;
import dev.yonder.api.RemoteRecord;
import dev.yonder.objects.convert.ComponentNames;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.Schema;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records and enums, and the stand-ins for those whose class the receiver does not know. */
final class Records {
    private Records() {}

    static Tagged box(Boxer boxer, Object record, JavaType declared) {
        Layout layout = Layout.of(record.getClass());
        List<@Nullable Object> nodes = new ArrayList<>(1 + layout.names().size());
        nodes.add(schemaId(boxer, layout));
        boxParts(boxer, layout, record, layout.types(declared), nodes);
        return new Tagged(Tags.RECORD, nodes);
    }

    static Tagged box(Boxer boxer, Enum<?> constant) {
        return Tags.of(Tags.ENUM, schemaId(boxer, constant.getDeclaringClass(), List.of()), constant.name());
    }

    static Tagged boxStandIn(Boxer boxer, Object standIn) {
        if (standIn instanceof RemoteEnum constant) {
            return Tags.of(Tags.ENUM, schemaId(boxer, constant.typeName(), List.of()), constant.name());
        }
        RemoteRecord record = (RemoteRecord) standIn;
        List<@Nullable Object> nodes = boxer.boxAll(record.components().values(), JavaType.ANY);
        nodes.add(
                0,
                schemaId(
                        boxer,
                        record.typeName(),
                        List.copyOf(record.components().keySet())));
        return new Tagged(Tags.RECORD, nodes);
    }

    /** A record or enum under an open interface may be of a class that the peer has never heard of. */
    static boolean hasBehaviour(Boxer boxer, Object value, JavaType declared) {
        LocalTypes types = boxer.marshaller.types;
        Class<?> type = declared.raw();
        while (type.isSealed() && type.isInterface()) {
            type = Arrays.stream(type.getPermittedSubclasses())
                    .filter(permitted -> permitted.isInstance(value))
                    .findFirst()
                    .orElseThrow();
        }
        return type.isInterface()
                && boxer.copying != Copying.BY_VALUE
                && !isKnownByName(types, value)
                && !types.options.isByValue(value.getClass());
    }

    /** Code compares constants by identity and tells records by their class, so they are copied where the API has them. */
    private static boolean isKnownByName(LocalTypes types, Object value) {
        if (!(value instanceof Enum<?> constant)) {
            return types.options.allowed().contains(value.getClass());
        }
        Class<?> type = constant.getDeclaringClass();
        return Classes.isJdk(type) ? Modifier.isPublic(type.getModifiers()) : types.known.contains(type);
    }

    static Long schemaId(Boxer boxer, Layout layout) {
        return schemaId(boxer, layout.type(), layout.names());
    }

    static void boxParts(
            Boxer boxer, Layout layout, Object instance, List<JavaType> types, List<@Nullable Object> into) {
        for (int i = 0; i < types.size(); i++) {
            into.add(boxPart(boxer, layout, instance, i, types.get(i)));
        }
    }

    static @Nullable Object boxPart(Boxer boxer, Layout layout, Object instance, int part, JavaType type) {
        try {
            return (instance instanceof Record ? boxer.inOrder() : boxer).box(layout.get(instance, part), type);
        } catch (RefusedException e) {
            throw inPart(layout, part, e);
        }
    }

    /** Names only the innermost component, so that the message does not grow with the depth. */
    static RefusedException inPart(Layout layout, int part, RefusedException e) {
        if (e.getCause() instanceof RefusedException) {
            return e;
        }
        String place = layout.type().getSimpleName() + "." + layout.names().get(part);
        return new RefusedException(place + ": " + e.getMessage(), e, e.mayHaveRun());
    }

    /** Builds what a {@code record} or {@code enum} tag holds. */
    static @Nullable Object unbox(Unboxer unboxer, Tagged node, JavaType declared) {
        Object plain = Classless.plain(unboxer.marshaller.descriptions, node, declared);
        if (plain != null) {
            return unboxer.unbox(plain, declared);
        }
        return node.tag().equals(Tags.ENUM)
                ? unboxEnum(unboxer, Expect.list(node.value(), 2), declared)
                : unboxRecord(unboxer, Expect.list(node.value(), 1), declared);
    }

    private static Object unboxRecord(Unboxer unboxer, List<?> nodes, JavaType declared) {
        Schema schema = unboxer.marshaller.descriptions.schema(nodes.get(0));
        List<?> parts = nodes.subList(1, nodes.size());
        Class<?> known = schema.isStandIn ? unboxer.knownClass(schema, declared) : null;
        if (known != null && !known.isRecord()) {
            // The dynamic API has a stand-in for an immutable class too.
            return Immutables.build(unboxer, schema, known, null, parts, declared);
        }
        Class<?> type = recordClass(unboxer, schema, declared);
        return type != null ? build(unboxer, schema, type, parts, declared) : standIn(unboxer, schema, parts);
    }

    static RemoteRecord standIn(Unboxer unboxer, Schema schema, List<?> parts) {
        requireAll(schema, parts);
        return standIn(schema, unboxer.unboxAll(parts, JavaType.ANY));
    }

    /** The class to build for a record of that schema, or null for a stand-in. */
    static @Nullable Class<?> recordClass(Unboxer unboxer, Schema schema, JavaType declared) {
        Class<?> type = classFor(unboxer, schema, declared);
        if (type != null && !type.isRecord()) {
            throw new RefusedException(type.getName() + " is a record to the sender, but not to the receiver");
        }
        return type;
    }

    static RemoteRecord standIn(Schema schema, @Nullable Object[] values) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            components.put(schema.names.get(i), values[i]);
        }
        return new RemoteRecord(schema.typeName, components);
    }

    static Object build(Unboxer unboxer, Schema schema, Class<?> type, List<?> parts, JavaType declared) {
        int unfilled = unboxer.unfilledContainers();
        @Nullable Object[] values = unboxParts(unboxer, schema, type, parts, declared);
        if (unboxer.unfilledContainers() != unfilled) {
            throw new RefusedException("a " + type.getName() + " holds a set or map that is part of a cycle, so its"
                    + " constructor would see that half built; make it a class, or the set a list");
        }
        return Layout.of(type).build(values);
    }

    /** Returns the values of the parts, in the order of the layout of {@code type}. */
    static @Nullable Object[] unboxParts(
            Unboxer unboxer, Schema schema, Class<?> type, List<?> parts, JavaType declared) {
        requireAll(schema, parts);
        Schema.Mapping mapping = schema.mapTo(type);
        List<JavaType> types = mapping.layout().types(declared);
        @Nullable Object[] values = new Object[types.size()];
        for (int i = 0; i < parts.size(); i++) {
            int index = mapping.indexes()[i];
            if (index >= 0) {
                try {
                    values[index] = unboxer.unbox(parts.get(i), types.get(index));
                } catch (RefusedException e) {
                    throw inPart(mapping.layout(), index, e);
                }
            }
        }
        return values;
    }

    /** Builds the declared record from a peer that has no classes. */
    static Object fromPositions(Unboxer unboxer, List<?> parts, JavaType declared) {
        List<String> names = Layout.of(declared.raw()).names();
        if (parts.size() != names.size()) {
            throw new RefusedException(
                    declared + " has the components " + names + ", but " + parts.size() + " were given");
        }
        return build(unboxer, new Schema(declared.toString(), names), declared.raw(), parts, declared);
    }

    /** Builds the declared record from a peer that has no classes. */
    static Object fromNames(Unboxer unboxer, Map<String, @Nullable Object> parts, JavaType declared) {
        List<String> names = Layout.of(declared.raw()).names();
        if (unboxer.marshaller.isPeerUntyped()) {
            return fromPositions(
                    unboxer,
                    ComponentNames.inOrder(declared, List.copyOf(parts.keySet()), new ArrayList<>(parts.values()), ""),
                    declared);
        }
        if (parts.size() != names.size() || !parts.keySet().containsAll(names)) {
            throw new RefusedException(declared + " has the components " + names + ", but "
                    + PeerText.printable(parts.keySet()) + " were given");
        }
        return fromPositions(unboxer, names.stream().map(parts::get).toList(), declared);
    }

    private static Object unboxEnum(Unboxer unboxer, List<?> parts, JavaType declared) {
        Schema schema = unboxer.marshaller.descriptions.schema(parts.get(0));
        String name = Expect.string(parts.get(1));
        Class<?> type = classFor(unboxer, schema, declared);
        return type == null ? new RemoteEnum(schema.typeName, name) : constant(type, name);
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // Enum.valueOf checks that the class is an enum.
    static Object constant(Class<?> type, String name) {
        try {
            return Enum.valueOf((Class) type, name);
        } catch (IllegalArgumentException e) {
            throw new RefusedException(
                    "the receiver's " + type.getName() + " has no constant " + PeerText.printable(name), e, false);
        }
    }

    /** A stand-in will do only where the receiving code cannot be expecting the real class. */
    private static @Nullable Class<?> classFor(Unboxer unboxer, Schema schema, JavaType declared) {
        String name = schema.typeName;
        Class<?> type = unboxer.knownClass(schema, declared);
        if (type != null) {
            return type;
        }
        if (declared.raw() != Object.class && !declared.isLoose()) {
            throw Unboxer.unknown(name);
        }
        if (!unboxer.dynamic
                && !name.equals(unboxer.slots().stoodInFor)
                && unboxer.marshaller.types.known.exists(name)) {
            if (!declared.isLoose()) {
                throw Unboxer.unknown(name);
            }
            unboxer.slots().stoodInFor = name;
        }
        return null;
    }

    static void requireAll(Schema schema, List<?> parts) {
        if (parts.size() != schema.names.size()) {
            throw new WireException("a value has " + parts.size() + " parts, and its schema " + schema.names.size());
        }
    }

    private static Long schemaId(Boxer boxer, Class<?> type, List<String> names) {
        return boxer.marshaller.descriptions.schemaId(type, () -> {
            boxer.marshaller.types.known.addSent(type);
            return new Schema(type.getName(), names);
        });
    }

    private static Long schemaId(Boxer boxer, String typeName, List<String> names) {
        return boxer.marshaller.descriptions.schemaId(
                List.of(typeName, names), () -> new Schema(typeName, names, true));
    }
}
