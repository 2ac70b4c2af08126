package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.convert.ComponentNames;
import dev.yonder.objects.convert.ConcreteCollections;
import dev.yonder.objects.convert.Rounding;
import dev.yonder.objects.convert.Streams;
import dev.yonder.objects.jdk.BufferType;
import dev.yonder.objects.jdk.StateForms;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.tables.Table;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.io.File;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How well a wire value fits a parameter, judged without building it. A scalar counts as the primitive it would be in source. */
public final class ArgumentFit {
    /** Best first. */
    public enum Fit {
        STRICT,
        BOXED,
        CONVERTED,
        /** By a conversion that only a peer without Java's types gets, such as from a list to an {@code ArrayList}. */
        COERCED,
        /** A fraction would lose digits in a {@code float}. */
        ROUNDED,
        NONE
    }

    private static final List<Class<?>> WIDENING =
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

    private final Marshaller marshaller;

    public ArgumentFit(Marshaller marshaller) {
        this.marshaller = marshaller;
    }

    /** Subtyping as the language has it, in which {@code int} is a subtype of {@code long}. */
    public static boolean isSubtype(Class<?> type, Class<?> of) {
        if (type == char.class && of != char.class) {
            return isSubtype(int.class, of);
        }
        return of.isAssignableFrom(type) || (WIDENING.contains(type) && WIDENING.indexOf(type) < WIDENING.indexOf(of));
    }

    public Fit of(@Nullable Object node, JavaType parameter) {
        Fit fit = ofShape(node, parameter);
        return fit != Fit.NONE && marshaller.isPeerUntyped() && rounds(node, parameter) ? Fit.ROUNDED : fit;
    }

    /**
     * Decides between overloads that javac's rules leave tied, because it lacks the conversion; the lower the better. A
     * list goes to the array that its elements fit best, as they would choose among primitives.
     */
    @SuppressWarnings("EnumOrdinal") // Fits are declared best first.
    public int rank(@Nullable Object node, JavaType parameter) {
        Class<?> wanted = parameter.raw();
        List<?> items = wanted.isArray() ? itemsOf(plain(node, parameter)) : null;
        if (items == null) {
            return wanted == File.class || Calendar.class.isAssignableFrom(wanted) ? 1 : 0;
        }
        JavaType element = parameter.component();
        int width = WIDENING.contains(element.raw()) ? WIDENING.indexOf(element.raw()) : 0;
        return items.stream()
                .mapToInt(item -> element.raw().isArray()
                        ? rank(item, element)
                        : WIDENING.size() * of(item, element).ordinal() + width)
                .max()
                .orElse(0);
    }

    private Fit ofShape(@Nullable Object node, JavaType parameter) {
        Class<?> wanted = parameter.isLoose() ? Object.class : parameter.raw();
        if (node == null) {
            return wanted.isPrimitive() ? Fit.NONE : Fit.STRICT;
        }
        if (node instanceof Tagged cast && cast.tag().equals(Tags.CAST)) {
            Class<?> type = classOf(node, parameter);
            boolean boxes = wanted.isAssignableFrom(Classes.boxed(type)) || isSubtype(Classes.unboxed(type), wanted);
            return isSubtype(type, wanted) ? Fit.STRICT : boxes ? Fit.BOXED : Fit.NONE;
        }
        if (marshaller.isPeerUntyped() && wanted == Optional.class) {
            return worse(Fit.CONVERTED, of(node, parameter.argumentOf(Optional.class, 0)));
        }
        if (node instanceof Tagged either && either.tag().equals(Tags.EITHER)) {
            List<?> parts = Expect.list(either.value(), 3);
            Fit ofCopy = parts.get(1) == null ? Fit.NONE : of(parts.get(1), parameter);
            return ofCopy != Fit.NONE || parts.get(2) == null ? ofCopy : of(parts.get(2), parameter);
        }
        Object content;
        try {
            content = contentOf(node, parameter);
        } catch (RefusedException hasOtherNames) {
            return Fit.NONE;
        }
        if (content != null) {
            return ofShape(content, parameter);
        }
        if (node instanceof Tagged file && file.tag().equals(Tags.STREAM)) {
            boolean fits =
                    Streams.fits(Expect.string(Expect.list(file.value(), 3).get(2)), parameter.raw());
            return !fits ? Fit.NONE : Streams.isBasic(wanted) ? Fit.STRICT : Fit.COERCED;
        }
        if (node instanceof Tagged table && table.tag().equals(Tags.TABLE)) {
            return new Table(Expect.list(table.value(), 3)).fits(parameter) ? Fit.COERCED : Fit.NONE;
        }
        if (node instanceof Import reference) {
            return wanted == Object.class
                            || reference.type.supertypes.contains(wanted.getName())
                            || canStandFor(reference.type, parameter)
                    ? Fit.STRICT
                    : Fit.NONE;
        }
        Class<?> actual = classOf(node, parameter);
        if (isSubtype(Classes.unboxed(actual), wanted)) {
            return Fit.STRICT;
        }
        if (wanted.isAssignableFrom(actual)
                || (node instanceof NdArray array && isSubtype(javaTypeOf(array), wanted))) {
            return Fit.BOXED;
        }
        return ofConversion(node, parameter);
    }

    /** Whether it is one of Python's own lists or tuples, which is also what an array of objects arrives there as. */
    public static boolean isPlainSequence(@Nullable Object node) {
        if (node instanceof Tagged shared && shared.tag().equals(Tags.SHARED)) {
            return isPlainSequence(Expect.list(shared.value(), 2).get(1));
        } else if (node instanceof Tagged lent && lent.tag().equals(Tags.ARRAY)) {
            List<?> parts = Expect.list(lent.value(), 3);
            return parts.size() == 3 && isPlainSequence(parts.get(2));
        }
        return node instanceof List || node instanceof Tuple;
    }

    public String typeName(@Nullable Object node) {
        Object content = contentOf(node, JavaType.ANY);
        if (content != null) {
            return typeName(content);
        }
        if (node instanceof NdArray array) {
            return "NdArray of " + array.dtype() + " and rank " + array.rank();
        }
        if (node instanceof Tagged table && table.tag().equals(Tags.TABLE)) {
            return "table";
        }
        if (node instanceof Import reference) {
            return reference.type.name;
        }
        return node == null
                ? "null"
                : Classes.unboxed(classOf(node, JavaType.ANY)).getSimpleName();
    }

    /** The value inside a tag that says nothing of its type; null for any other node. */
    private @Nullable Object contentOf(@Nullable Object node, JavaType parameter) {
        if (!(node instanceof Tagged tagged)) {
            return null;
        }
        return switch (tagged.tag()) {
            case Tags.ARRAY -> {
                List<?> parts = Expect.list(tagged.value(), 3);
                yield parts.get(1) == null ? Expect.as(Object.class, parts.get(2)) : null;
            }
            case Tags.SHARED -> Expect.list(tagged.value(), 2).get(1);
            case Tags.EITHER -> Expect.list(tagged.value(), 3).get(2);
            case Tags.RECORD, Tags.ENUM, Tags.CONTENTS, Tags.STREAM, Tags.TABLE ->
                Classless.plain(marshaller.descriptions, tagged, parameter);
            default -> Scalars.plainValue(tagged);
        };
    }

    /** An object without Java's types fits each interface whose methods it has, unless it names those that it means. */
    private boolean canStandFor(RemoteType remote, JavaType parameter) {
        return remote.isUntyped
                && remote.supertypes.isEmpty()
                && parameter.raw().isInterface()
                && remote.provides(marshaller.types.views.of(List.of(parameter)));
    }

    private Class<?> classOf(Object node, JavaType parameter) {
        if (node instanceof Export.Returned home) {
            return home.export() == null ? Object.class : home.export().object.getClass();
        } else if (node instanceof Long number) {
            return Unboxer.narrowest(number).getClass();
        } else if (node instanceof List) {
            return List.class;
        } else if (node instanceof Map) {
            return Map.class;
        }
        return node instanceof Tagged tagged
                ? Objects.requireNonNullElse(classOf(tagged, parameter), Object.class)
                : node.getClass();
    }

    private @Nullable Class<?> classOf(Tagged node, JavaType parameter) {
        Unboxer unboxer = Unboxer.ofValues(marshaller, /* byName= */ false);
        List<?> parts = node.value() instanceof List<?> list ? list : List.of();
        return switch (node.tag()) {
            case Tags.RECORD, Tags.ENUM, Tags.OBJECT, Tags.IMMUTABLE ->
                unboxer.knownClass(marshaller.descriptions.schema(parts.get(0)), parameter);
            case Tags.WITH_LATER -> classOf(Expect.as(Tagged.class, parts.get(0)), parameter);
            case Tags.ARRAY -> JavaArrays.findType(unboxer, Expect.string(parts.get(1)) + "[]", parameter);
            // Only an array can be mentioned again in arguments that are boxed by name.
            case Tags.SAME -> parameter.raw().isArray() || parameter.raw() == NdArray.class ? parameter.raw() : null;
            case Tags.BUFFER -> BufferType.ofElements(parts.get(1)).type;
            case Tags.COLLECTION ->
                Containers.create(Expect.string(parts.get(1)), null).getClass();
            case Tags.STATE -> StateForms.classOf(Expect.list(parts.get(1), 1));
            case Tags.CAST -> Casts.typeOf(unboxer, node, parameter);
            case Tags.RECORDS -> List.class;
            case Tags.SET -> Set.class;
            case Tags.MAP -> Map.class;
            case Tags.ENTRY -> Map.Entry.class;
            case Tags.OPTIONAL -> Optional.class;
            case Tags.FUTURE, Tags.DONE, Tags.FAILED -> CompletableFuture.class;
            default -> Objects.requireNonNull(unboxer.unbox(node, JavaType.ANY)).getClass();
        };
    }

    /** The primitive, or array of them, that has this array's dtype and rank. */
    private static Class<?> javaTypeOf(NdArray array) {
        Class<?> type = switch (array.dtype()) {
            case BOOL -> boolean.class;
            case INT8, UINT8 -> byte.class;
            case INT16 -> short.class;
            case UINT16 -> array.rank() > 0 ? char.class : NdArray.class;
            case INT32 -> int.class;
            case INT64 -> long.class;
            case FLOAT32 -> float.class;
            case FLOAT64 -> double.class;
            default -> NdArray.class;
        };
        for (int axis = 0; axis < array.rank(); axis++) {
            type = type.arrayType();
        }
        return type;
    }

    private Fit ofConversion(Object node, JavaType parameter) {
        Class<?> wanted = parameter.raw();
        boolean isUntyped = marshaller.isPeerUntyped();
        if (node instanceof Tuple tuple) {
            return worse(Fit.CONVERTED, ofShape(tuple.toList(), parameter));
        }
        JavaType source = isUntyped ? ConcreteCollections.sourceOf(parameter) : null;
        if (source != null) {
            return worse(Fit.COERCED, ofShape(node, source));
        }
        if (node instanceof List<?> items && !wanted.isRecord()) {
            JavaType element = wanted.isArray() ? parameter.component() : parameter.element();
            Fit worst = wanted.isArray() || wanted == Set.class ? Fit.CONVERTED : Fit.NONE;
            for (int i = 0; i < items.size() && worst != Fit.NONE; i++) {
                worst = worse(worst, ofShape(items.get(i), element));
            }
            return worst;
        }
        if (node instanceof List || entriesOf(node) != null) {
            return wanted.isRecord() && (!isUntyped || componentsOf(node, parameter) != null)
                    ? Fit.CONVERTED
                    : Fit.NONE;
        }
        try {
            if (node instanceof Tagged tagged
                    && !(isUntyped && tagged.tag().equals(Tags.VALUE))
                    && Scalars.unbox(tagged) == null) {
                return Fit.NONE;
            }
            Unboxer unboxer = Unboxer.ofValues(marshaller, /* byName= */ false);
            unboxer.unbox(node, parameter.strict());
            Object value = !isUntyped || node instanceof NdArray ? node : unboxer.unbox(node, JavaType.ANY);
            return isUntyped && value != null && Conversions.isCoerced(unboxer, value, parameter)
                    ? Fit.COERCED
                    : Fit.CONVERTED;
        } catch (RefusedException doesNotFit) {
            return Fit.NONE;
        }
    }

    /** Whether a value that fits has a fraction anywhere in it that a {@code float} is declared for, and cannot hold. */
    private boolean rounds(@Nullable Object given, JavaType declared) {
        if (given == null || given instanceof Long || given instanceof String) {
            return false;
        }
        JavaType type = declared.raw() == Optional.class ? declared.argumentOf(Optional.class, 0) : declared;
        if (given instanceof Double number) {
            return type.boxed() == Float.class && !Rounding.isExact(number);
        }
        List<Class<?>> named = new ArrayList<>(type.classes());
        Collections.addAll(
                named, type.element().raw(), type.key().raw(), type.value().raw());
        boolean hasFloat =
                named.contains(float.class) || named.contains(Float.class) || named.contains(FloatBuffer.class);
        if (!hasFloat && named.stream().noneMatch(Class::isRecord)) {
            return false;
        }
        Object node = plain(given, type);
        if (node instanceof NdArray array) {
            return hasFloat && !Rounding.isExact(array);
        } else if (node instanceof Tagged tagged && tagged.tag().equals(Tags.TABLE)) {
            return new Table(Expect.list(tagged.value(), 3)).roundsIn(type);
        } else if (node instanceof Tagged tagged && tagged.tag().equals(Tags.VALUE)) {
            // A Decimal, which a double holds more exactly.
            return type.boxed() == Float.class;
        }
        return node instanceof Double ? rounds(node, type) : roundsAnyPart(node, type);
    }

    private boolean roundsAnyPart(@Nullable Object node, JavaType type) {
        List<?> entries = entriesOf(node);
        List<?> parts = type.raw().isRecord() ? componentsOf(node, type) : entries != null ? entries : itemsOf(node);
        List<JavaType> types = type.raw().isRecord()
                ? Layout.of(type.raw()).types(type)
                : entries != null
                        ? List.of(type.key(), type.value())
                        : List.of(type.raw().isArray() ? type.component() : type.element());
        return parts != null
                && IntStream.range(0, parts.size()).anyMatch(i -> rounds(parts.get(i), types.get(i % types.size())));
    }

    /** The node inside all the tags that say nothing of its type; null if its names do not fit. */
    private @Nullable Object plain(@Nullable Object node, JavaType parameter) {
        try {
            Object content = contentOf(node, parameter);
            return content == null ? node : plain(content, parameter);
        } catch (RefusedException hasOtherNames) {
            return null;
        }
    }

    /** What a sequence or a map gives for each of a record's components; null if it has other names or another length. */
    private static @Nullable List<?> componentsOf(@Nullable Object node, JavaType record) {
        List<?> entries = entriesOf(node);
        if (entries == null) {
            List<?> items = itemsOf(node);
            return items != null
                            && items.size() == Layout.of(record.raw()).names().size()
                    ? items
                    : null;
        }
        List<String> names = IntStream.range(0, entries.size() / 2)
                .mapToObj(i -> String.valueOf(entries.get(2 * i)))
                .toList();
        try {
            return Arrays.stream(ComponentNames.positions(record, names, ""))
                    .mapToObj(position -> entries.get(2 * position + 1))
                    .toList();
        } catch (RefusedException hasOtherNames) {
            return null;
        }
    }

    private static @Nullable List<?> itemsOf(@Nullable Object node) {
        if (node instanceof Tagged set && set.tag().equals(Tags.SET)) {
            return Expect.list(set.value());
        }
        return node instanceof Tuple tuple ? tuple.toList() : node instanceof List<?> list ? list : null;
    }

    /** A map's keys and values in turn; null for any other node. */
    private static @Nullable List<?> entriesOf(@Nullable Object node) {
        if (node instanceof Map<?, ?> map) {
            return ConcreteCollections.itemsOf(map);
        }
        return node instanceof Tagged map && map.tag().equals(Tags.MAP) ? Expect.list(map.value()) : null;
    }

    private static Fit worse(Fit one, Fit other) {
        return one.compareTo(other) >= 0 ? one : other;
    }
}
