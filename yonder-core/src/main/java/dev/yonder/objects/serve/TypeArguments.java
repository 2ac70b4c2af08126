package dev.yonder.objects.serve;

import static java.util.stream.Collectors.joining;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tagged;
import java.lang.reflect.Parameter;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Caches and multimaps write {@code Object} where they look up a value of one of their type arguments. This gives an
 * untyped peer's argument that type, so that its 7 finds the key of a {@code Cache<Long, String>}.
 */
final class TypeArguments {
    private TypeArguments() {}

    static Object convert(Operation operation, int index, Object given, @Nullable Object node) {
        Object key = given instanceof NdArray array && array.rank() == 0 ? elementOf(array) : given;
        Map<TypeVariable<?>, Object> meanings = new LinkedHashMap<>();
        operation.typeArguments().forEach((variable, type) -> {
            Object meaning = asDeclared(type, key);
            if (meaning != null) {
                meanings.put(variable, meaning);
            }
        });
        Parameter parameter = operation.method().getParameters()[index];
        prefer(meanings, (variable, meaning) -> isNamedLike(variable, parameter));
        prefer(
                meanings,
                (variable, meaning) -> UntypedKeys.INTEGERS.contains(meaning.getClass())
                        == UntypedKeys.INTEGERS.contains(key.getClass()));
        // A node with a tag says its own class.
        prefer(meanings, (variable, meaning) -> node instanceof Tagged && meaning.equals(key));
        List<Object> distinct = meanings.values().stream().distinct().toList();
        if (distinct.size() > 1) {
            throw new RefusedException("argument " + (index + 1) + ": " + PeerText.printable(key) + " could be "
                    + distinct.stream()
                            .map(meaning -> "a " + meaning.getClass().getSimpleName())
                            .collect(joining(" or "))
                    + "; pass np.int64(n) for a Long or np.array(n, np.int32) for an Integer, or name the parameter as the"
                    + " class's other methods do and compile with -parameters");
        }
        return distinct.isEmpty() ? given : distinct.get(0);
    }

    private static Object elementOf(NdArray scalar) {
        return scalar.dtype() == DType.INT32 ? (Object) (int) scalar.getLong() : scalar.get();
    }

    /** Where the meanings differ and some pass the test, drops the others. */
    private static void prefer(Map<TypeVariable<?>, Object> meanings, BiPredicate<TypeVariable<?>, Object> test) {
        if (meanings.size() > 1 && new HashSet<>(meanings.values()).size() > 1) {
            List<TypeVariable<?>> preferred = new ArrayList<>(meanings.keySet());
            preferred.removeIf(variable -> !test.test(variable, Objects.requireNonNull(meanings.get(variable))));
            if (!preferred.isEmpty()) {
                meanings.keySet().retainAll(preferred);
            }
        }
    }

    /** Whether a method such as {@code put(K key, V value)} gives a parameter of that name this type. */
    static boolean isNamedLike(TypeVariable<?> variable, Parameter parameter) {
        return parameter.isNamePresent()
                && Members.publicMethods((Class<?>) variable.getGenericDeclaration()).stream()
                        .flatMap(method -> Arrays.stream(method.getParameters()))
                        .anyMatch(other -> other.getName().equals(parameter.getName())
                                && other.getParameterizedType().equals(variable));
    }

    /** The value of that type which Python finds equal to {@code key}, or null. */
    private static @Nullable Object asDeclared(JavaType type, @Nullable Object key) {
        List<?> items = UntypedKeys.itemsOf(key);
        if (items != null && type.raw() == List.class) {
            List<@Nullable Object> converted = new ArrayList<>();
            items.forEach(item -> converted.add(UntypedKeys.orElse(asDeclared(type.element(), item), item)));
            return Collections.unmodifiableList(converted);
        }
        if (key == null || type.raw().isInstance(key)) {
            return key;
        }
        return Kind.isScalar(key.getClass()) ? UntypedKeys.as(type.raw(), key) : null;
    }
}
