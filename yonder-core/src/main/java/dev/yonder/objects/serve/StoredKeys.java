package dev.yonder.objects.serve;

import static java.util.stream.Collectors.joining;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the class in which a multimap, a cache or a table holds an untyped peer's integer, where its type arguments do
 * not say. It asks only the methods that by convention change nothing.
 */
final class StoredKeys {
    private static final Set<String> VIEWS = Set.of("keySet", "asMap", "values", "rowKeySet", "columnKeySet");

    private StoredKeys() {}

    /** The number as {@code target} holds it; as it was given if that holds none like it. */
    static Object find(Object target, Operation operation, int index, Object given) {
        if (operation.parameters().get(index).raw() != Object.class
                || operation.name().equals("equals")) {
            return given;
        }
        Set<Object> found = new LinkedHashSet<>();
        boolean hasViews = false;
        for (TypeVariable<?> variable : meanings(operation, index)) {
            Method view = viewOf(variable);
            hasViews |= view != null;
            Object members = view == null || !isUndeclared(operation, variable) ? null : call(view, target);
            Collection<?> keys = members instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) members;
            Object stored = keys == null ? null : new UntypedKeys(keys::contains, () -> keys).find(given);
            if (stored != null) {
                found.add(stored);
            }
        }
        if (found.size() > 1) {
            throw new RefusedException("argument " + (index + 1) + ": " + given + " is held as "
                    + found.stream().map(key -> key.getClass().getSimpleName()).collect(joining(" and as "))
                    + "; pass np.int64(n) for a Long or np.array(n, np.int32) for an Integer");
        }
        Object stored = hasViews ? found.stream().findAny().orElse(null) : askItself(target, operation, given);
        return stored != null ? stored : given;
    }

    /** The type variables that a parameter may stand for. Storing a value looks nothing up, whatever it is equal to. */
    private static List<TypeVariable<?>> meanings(Operation operation, int index) {
        Parameter parameter = operation.method().getParameters()[index];
        List<TypeVariable<?>> all = new ArrayList<>(operation.typeArguments().keySet());
        if (parameter.getParameterizedType() instanceof TypeVariable<?> own) {
            all.removeIf(variable -> !variable.getName().equals(own.getName()) || isValues(variable));
            return all;
        }
        List<TypeVariable<?>> named = all.stream()
                .filter(variable -> TypeArguments.isNamedLike(variable, parameter))
                .toList();
        if (named.isEmpty() && operation.parameters().size() == 1) {
            named = all.stream()
                    .filter(variable -> isValues(variable) == operation.name().endsWith("Value"))
                    .toList();
        }
        return named.isEmpty() ? all : named;
    }

    private static boolean isValues(TypeVariable<?> variable) {
        Method view = viewOf(variable);
        return view != null && view.getName().equals("values");
    }

    private static boolean isUndeclared(Operation operation, TypeVariable<?> variable) {
        return operation.typeArguments().entrySet().stream()
                .anyMatch(argument -> argument.getKey().equals(variable)
                        && argument.getValue().raw() == Object.class);
    }

    /** A method such as {@code Set<K> keySet()}, whose elements or keys are of that variable. */
    private static @Nullable Method viewOf(TypeVariable<?> variable) {
        for (Method method : Members.publicMethods((Class<?>) variable.getGenericDeclaration())) {
            Class<?> result = method.getReturnType();
            if (VIEWS.contains(method.getName())
                    && method.getParameterCount() == 0
                    && (Collection.class.isAssignableFrom(result) || Map.class.isAssignableFrom(result))
                    && method.getGenericReturnType() instanceof ParameterizedType generic
                    && generic.getActualTypeArguments()[0].equals(variable)
                    && Access.open(method)) {
                return method;
            }
        }
        return null;
    }

    /** A question such as {@code containsKey} can be put once for each class. */
    private static @Nullable Object askItself(Object target, Operation operation, Object given) {
        String name = operation.name();
        boolean isQuestion = (name.startsWith("contains") || name.startsWith("has"))
                && operation.result().raw() == boolean.class
                && operation.parameters().size() == 1
                && operation.typeArguments().values().stream().anyMatch(type -> type.raw() == Object.class);
        return isQuestion && operation.invocable() instanceof Method method
                ? new UntypedKeys(key -> Boolean.TRUE.equals(call(method, target, key)), List::of).find(given)
                : null;
    }

    private static @Nullable Object call(Method method, Object target, Object... arguments) {
        try {
            return Access.invoke(method, target, arguments);
        } catch (ReflectiveOperationException unanswered) {
            // The call that was asked for must not fail for the sake of this one.
            return null;
        }
    }
}
