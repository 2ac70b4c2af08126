package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.immutable.ValueClass;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.Schema;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.KotlinTypes;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Values that the receiver may be unable to build: instances of immutable classes, constants, and records and enums
 * under an open interface. Each goes as {@code [slot, copy, reference]}, and the receiver takes the copy if it can.
 */
final class Immutables {
    /** Each of these values takes four levels of the wire format, and other values need some too. */
    private static final int SHARE_OF_DEPTH = 8;

    private Immutables() {}

    /** Boxes an object that is a reference unless it is such a value. */
    static Object box(Boxer boxer, Object value, JavaType declared) {
        LocalTypes types = boxer.marshaller.types;
        Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        if (boxer.marshaller.isPeerUntyped()) {
            return boxer.export(value, declared);
        }
        if (type.isEnum() || type.isRecord()) {
            return isShown(types, type, declared) && !ValueClass.isService(value.getClass())
                    ? either(boxer, value, declared, inner -> boxRecordOrEnum(inner, value, declared))
                    : boxer.export(value, declared);
        }
        ValueClass shape = ValueClass.of(type);
        if (shape == null || !isShown(types, type, declared)) {
            return boxer.export(value, declared);
        }
        boolean isTrusted = types.options.trustsPeers();
        String constant = shape.constantName(value, isTrusted);
        if (constant == null && !(shape.canBeCopied() && (isTrusted || shape.isTransparent()))) {
            return boxer.export(value, declared);
        }
        boolean isSureToArrive =
                shape.isPlain() && isNamedBy(declared, type) && boxer.purpose() != Boxer.Purpose.ANSWER_BY_NAME;
        return isSureToArrive
                ? boxFields(boxer, value, constant, declared)
                : either(boxer, value, declared, inner -> boxFields(inner, value, constant, declared));
    }

    static @Nullable Object unboxEither(Unboxer unboxer, List<?> parts, JavaType declared) {
        Object value = unboxer.slots().find(parts.get(0));
        if (value == null && !unboxer.dynamic && parts.get(1) instanceof Tagged copy) {
            value = tryCopy(unboxer, copy, declared);
            if (value != null) {
                unboxer.slots().define(parts.get(0), value);
            }
        }
        if (value == null && parts.get(2) == null) {
            throw new RefusedException("it is a copy that the receiver cannot build");
        }
        return value != null ? value : unboxer.unbox(Expect.as(Import.class, parts.get(2)), declared);
    }

    /** Builds what an {@code immutable} tag holds. */
    static Object unbox(Unboxer unboxer, List<?> nodes, JavaType declared) {
        Schema schema = unboxer.marshaller.descriptions.schema(nodes.get(0));
        List<?> parts = nodes.subList(2, nodes.size());
        Class<?> type = classFor(unboxer, schema, declared);
        if (type == null) {
            if (!unboxer.dynamic) {
                throw Unboxer.unknown(schema.typeName);
            }
            return Records.standIn(unboxer, schema, parts);
        }
        return build(unboxer, schema, type, nodes.get(1) == null ? null : Expect.string(nodes.get(1)), parts, declared);
    }

    static Object build(
            Unboxer unboxer,
            Schema schema,
            Class<?> type,
            @Nullable String constant,
            List<?> parts,
            JavaType declared) {
        ValueClass shape = ValueClass.of(type);
        if (shape == null || Gate.isForbidden(type)) {
            throw new RefusedException(type.getName() + " is a value to the sender, but not to the receiver");
        }
        boolean isTrusted = unboxer.marshaller.types.options.trustsPeers() && !schema.isStandIn;
        @Nullable Object[] values = Records.unboxParts(unboxer, schema, type, parts, declared);
        Object local = constant == null ? null : shape.constant(constant, values, isTrusted);
        return local != null ? local : shape.build(values, isTrusted);
    }

    /** Whether the peer may learn the fields of {@code type}, which it cannot always read through {@code declared}. */
    private static boolean isShown(LocalTypes types, Class<?> type, JavaType declared) {
        return !Classes.isJdk(type)
                && (types.options.trustsPeers()
                        || isNamedBy(declared, type)
                        || KotlinTypes.isValue(type.getName())
                        || types.options.allowed().contains(type)
                        || (Modifier.isPublic(type.getModifiers()) && types.known.isInApiPackage(type)));
    }

    private static boolean isNamedBy(JavaType declared, Class<?> type) {
        return declared.raw() == type || Classes.inSealedFamily(declared.raw(), type.getName()) == type;
    }

    private static Object either(Boxer boxer, Object value, JavaType declared, Function<Boxer, Tagged> copier) {
        if (boxer.reach() == Boxer.Reach.NOTHING
                || boxer.depth() > boxer.marshaller.dialect().maxDepth() / SHARE_OF_DEPTH) {
            return boxer.export(value, declared);
        }
        Tagged again = boxer.slots().mention(value);
        Object slot = again != null ? again.value() : boxer.slots().assign(value);
        // The parts of a class that no signature names are not in the API, so the peer must not get to call them.
        LocalTypes types = boxer.marshaller.types;
        boolean isInApi = types.options.trustsPeers()
                || isNamedBy(declared, value.getClass())
                || types.known.contains(value.getClass());
        Boxer inner = isInApi ? boxer : boxer.showing(Boxer.Reach.NO_REFERENCES);
        int mark = boxer.mark();
        Tagged copy;
        try {
            copy = again != null ? null : copier.apply(inner);
        } catch (RefusedException partCannotCross) {
            boxer.undo(mark);
            return boxer.export(value, declared);
        }
        // Inside a copy that may hold no references, the one beside the outermost copy is the fallback for all.
        boolean isAlone = boxer.reach() == Boxer.Reach.NO_REFERENCES;
        return Tags.of(Tags.EITHER, slot, copy, isAlone ? null : boxer.exportAsFallback(value, declared));
    }

    private static Tagged boxRecordOrEnum(Boxer boxer, Object value, JavaType declared) {
        return value instanceof Enum<?> constant ? Records.box(boxer, constant) : Records.box(boxer, value, declared);
    }

    private static Tagged boxFields(Boxer boxer, Object value, @Nullable String constant, JavaType declared) {
        Layout layout = Layout.of(value.getClass());
        List<@Nullable Object> nodes = new ArrayList<>(2 + layout.names().size());
        nodes.add(Records.schemaId(boxer, layout));
        nodes.add(constant);
        Records.boxParts(boxer.inOrder(), layout, value, layout.types(declared), nodes);
        return new Tagged(Tags.IMMUTABLE, nodes);
    }

    /** Returns null where the reference has to do. */
    private static @Nullable Object tryCopy(Unboxer unboxer, Tagged copy, JavaType declared) {
        Schema schema = unboxer.marshaller.descriptions.schema(
                Expect.list(copy.value(), 1).get(0));
        Class<?> type = classFor(unboxer, schema, declared);
        if (type == null || !(declared.isLoose() || declared.raw().isAssignableFrom(type))) {
            return null;
        }
        try {
            return unboxer.unbox(copy, declared);
        } catch (RefusedException cannotBeBuilt) {
            return null;
        }
    }

    private static @Nullable Class<?> classFor(Unboxer unboxer, Schema schema, JavaType declared) {
        Class<?> type = unboxer.knownClass(schema, declared);
        // The peer chooses an exception's class, and with it the declared types of its fields.
        return type != null || unboxer.copying == Copying.CONTAINERS
                ? type
                : unboxer.marshaller.types.known.findValueClass(schema.typeName, declared.raw());
    }
}
