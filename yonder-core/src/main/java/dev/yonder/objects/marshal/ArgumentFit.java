package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.jdk.BufferType;
import dev.yonder.objects.model.RemoteType;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How well a wire value fits a parameter, judged without building it. A scalar counts as the primitive it would be in source. */
public final class ArgumentFit {
    /** Best first. */
    public enum Fit {
        STRICT,
        BOXED,
        CONVERTED,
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
            return of(node, parameter.argumentOf(Optional.class, 0)) == Fit.NONE ? Fit.NONE : Fit.CONVERTED;
        }
        if (node instanceof Tagged either && either.tag().equals(Tags.EITHER)) {
            List<?> parts = Expect.list(either.value(), 3);
            Fit ofCopy = parts.get(1) == null ? Fit.NONE : of(parts.get(1), parameter);
            return ofCopy != Fit.NONE ? ofCopy : of(parts.get(2), parameter);
        }
        Object content;
        try {
            content = contentOf(node, parameter);
        } catch (RefusedException hasOtherNames) {
            return Fit.NONE;
        }
        if (content != null) {
            return of(content, parameter);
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
        return converts(node, parameter) ? Fit.CONVERTED : Fit.NONE;
    }

    public String typeName(@Nullable Object node) {
        Object content = contentOf(node, JavaType.ANY);
        if (content != null) {
            return typeName(content);
        }
        if (node instanceof NdArray array) {
            return "NdArray of " + array.dtype() + " and rank " + array.rank();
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
            case Tags.RECORD, Tags.ENUM -> Classless.plain(marshaller.descriptions, tagged, parameter);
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

    private boolean converts(Object node, JavaType parameter) {
        Class<?> wanted = parameter.raw();
        if (node instanceof Tuple tuple) {
            return of(tuple.toList(), parameter) != Fit.NONE;
        }
        if (node instanceof List<?> items && !wanted.isRecord()) {
            JavaType element = wanted.isArray() ? parameter.component() : parameter.element();
            return (wanted.isArray() || wanted == Set.class)
                    && items.stream().allMatch(item -> of(item, element) != Fit.NONE);
        }
        if (node instanceof List
                || node instanceof Map
                || (node instanceof Tagged map && map.tag().equals(Tags.MAP))) {
            return wanted.isRecord();
        }
        try {
            if (node instanceof Tagged tagged && Scalars.unbox(tagged) == null) {
                return false;
            }
            Unboxer.ofValues(marshaller, /* byName= */ false).unbox(node, parameter.strict());
            return true;
        } catch (RefusedException doesNotFit) {
            return false;
        }
    }
}
