package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Scalars;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Python has one 7 where Java has an {@code Integer}, a {@code Long} and more, none of which equals another. Where a
 * collection's declared type does not say which one a key means, its contents do.
 */
final class UntypedKeys {
    private static final Set<String> SEARCHES = names("containsAll removeAll retainAll");
    private static final Set<String> SET_METHODS =
            names("add addAll floor ceiling lower higher headSet tailSet subSet");
    private static final Set<String> MAP_METHODS = names("get getOrDefault containsKey remove put putAll putIfAbsent"
            + " replace merge compute computeIfAbsent computeIfPresent floorKey floorEntry ceilingKey ceilingEntry"
            + " lowerKey lowerEntry higherKey higherEntry headMap tailMap subMap");

    static final List<Class<?>> INTEGERS =
            List.of(Integer.class, Long.class, Short.class, Byte.class, BigInteger.class);
    private static final List<Class<?>> OTHERS =
            List.of(Double.class, Float.class, BigDecimal.class, Character.class, String.class);

    private final Predicate<Object> contains;
    private final Supplier<Collection<?>> members;

    UntypedKeys(Predicate<Object> contains, Supplier<Collection<?>> members) {
        this.contains = contains;
        this.members = members;
    }

    /** If {@code operation} looks something up in {@code target}, replaces those arguments by the keys that they mean. */
    static void resolve(Object target, Operation operation, List<?> nodes, @Nullable Object[] arguments) {
        String name = operation.name();
        if (target instanceof Map<?, ?> map) {
            if (MAP_METHODS.contains(name)) {
                new UntypedKeys(map::containsKey, map::keySet).resolve(operation, nodes, arguments);
                if ((name.equals("remove") && arguments.length == 2)
                        || (name.equals("replace") && arguments.length == 3)) {
                    resolveExpectedValue(map, operation, arguments);
                }
            } else if (name.equals("containsValue")) {
                new UntypedKeys(map::containsValue, map::values).resolve(operation, nodes, arguments);
            }
        } else if (target instanceof Collection<?> items) {
            if (SEARCHES.contains(name)
                    || (items instanceof Set && SET_METHODS.contains(name))
                    || (arguments.length > 0 && takesObject(operation, 0))) {
                new UntypedKeys(items::contains, () -> items).resolve(operation, nodes, arguments);
            }
        } else if (!operation.typeArguments().isEmpty()) {
            for (int i = 0; i < arguments.length; i++) {
                Object given = arguments[i];
                if (given != null && takesObject(operation, i) && isCopy(nodes.get(i))) {
                    arguments[i] = TypeArguments.convert(operation, i, given, nodes.get(i));
                }
                // A node with a tag says its own class.
                if (nodes.get(i) instanceof Long && given != null && given.equals(arguments[i])) {
                    arguments[i] = StoredKeys.find(target, operation, i, given);
                }
            }
        }
    }

    private static boolean takesObject(Operation operation, int index) {
        return operation.method().getGenericParameterTypes()[index] == Object.class
                && !operation.name().equals("equals");
    }

    /** The second argument is compared with the value that the map has for the first. */
    private static void resolveExpectedValue(Map<?, ?> map, Operation operation, @Nullable Object[] arguments) {
        Object key = arguments[0];
        Object current = key != null && new UntypedKeys(map::containsKey, map::keySet).has(key) ? map.get(key) : null;
        if (current != null) {
            arguments[1] = new UntypedKeys(current::equals, () -> List.of(current))
                    .keyFor(arguments[1], operation.parameters().get(1));
        }
    }

    static @Nullable Object orElse(@Nullable Object converted, @Nullable Object original) {
        return converted != null ? converted : original;
    }

    static @Nullable List<?> itemsOf(@Nullable Object key) {
        return key instanceof Tuple tuple ? tuple.toList() : key instanceof List<?> list ? list : null;
    }

    private void resolve(Operation operation, List<?> nodes, @Nullable Object[] arguments) {
        // Only subMap and subSet have a key after their first argument.
        int count = operation.name().startsWith("sub") ? arguments.length : Math.min(1, arguments.length);
        for (int i = 0; i < count; i++) {
            JavaType declared = operation.parameters().get(i);
            Object argument = arguments[i];
            if (operation.method().getParameterTypes()[i] == Object.class) {
                arguments[i] = isCopy(nodes.get(i)) ? keyFor(argument, declared) : argument;
            } else if (argument != null && operation.name().endsWith("All") && isCopy(nodes.get(i))) {
                arguments[i] = keysFor(argument, declared);
            }
        }
    }

    private static boolean isCopy(@Nullable Object node) {
        return !(node instanceof Import || node instanceof Export.Returned);
    }

    private Object keysFor(Object keys, JavaType declared) {
        if (keys instanceof Map<?, ?> entries && declared.raw() == Map.class) {
            Map<@Nullable Object, @Nullable Object> resolved = new LinkedHashMap<>();
            entries.forEach((key, value) -> resolved.put(keyFor(key, declared.key()), value));
            return resolved.keySet().equals(entries.keySet()) ? keys : resolved;
        }
        if (keys instanceof Collection<?> items && declared.raw() == Collection.class) {
            List<@Nullable Object> resolved = new ArrayList<>();
            items.forEach(item -> resolved.add(keyFor(item, declared.element())));
            return resolved.equals(new ArrayList<>(items)) ? keys : resolved;
        }
        return keys;
    }

    /** The key itself if it is there, else an equal one of another class, else a new one like those that are there. */
    private @Nullable Object keyFor(@Nullable Object given, JavaType declared) {
        if (given == null || (Kind.isScalar(declared.raw()) && declared.raw().isInstance(given))) {
            return given;
        }
        // NumPy's unsigned numbers arrive as arrays without axes.
        Object key = given instanceof NdArray array && array.rank() == 0 && declared.raw() != NdArray.class
                ? array.get()
                : given;
        if (itemsOf(key) != null && declared.raw() == Object.class) {
            return has(key) ? key : like(firstMember(), key);
        }
        if (!Kind.isScalar(key.getClass()) || has(key)) {
            return key;
        }
        Object equal = otherClass(key, declared);
        return equal != null ? equal : like(firstMember(), key);
    }

    /** The member that Python finds equal to {@code key}, or null. */
    @Nullable
    Object find(Object key) {
        return has(key) ? key : otherClass(key, JavaType.OBJECT);
    }

    private @Nullable Object otherClass(Object key, JavaType declared) {
        for (List<Class<?>> types : List.of(INTEGERS, OTHERS)) {
            for (Class<?> type : types) {
                Object equal = type.isInstance(key) ? null : as(type, key);
                if (equal != null && declared.raw().isInstance(equal) && has(equal)) {
                    return equal;
                }
            }
        }
        return null;
    }

    /** Gives {@code key} the class of {@code model} if it is of the same kind and fits, and a list item by item. */
    private static @Nullable Object like(@Nullable Object model, @Nullable Object key) {
        if (model == null || key == null) {
            return key;
        }
        List<?> items = itemsOf(key);
        if (items != null && model instanceof List<?> models) {
            List<@Nullable Object> converted = new ArrayList<>();
            for (Object item : items) {
                converted.add(
                        models.isEmpty()
                                ? item
                                : like(models.get(Math.min(converted.size(), models.size() - 1)), item));
            }
            return converted.equals(key) ? key : Collections.unmodifiableList(converted);
        }
        Class<?> usual = model instanceof Enum<?> constant ? constant.getDeclaringClass() : model.getClass();
        boolean isSameKind = key instanceof String
                || (key instanceof Integer && INTEGERS.contains(usual))
                || (key instanceof Double && usual == Float.class);
        return isSameKind ? orElse(as(usual, key), key) : key;
    }

    private boolean has(Object key) {
        try {
            return contains.test(key);
        } catch (ClassCastException ofAnotherClass) {
            // A sorted collection cannot compare it with its own keys.
            return false;
        }
    }

    private @Nullable Object firstMember() {
        try {
            Collection<?> all = members.get();
            return all.isEmpty() ? null : all.iterator().next();
        } catch (ConcurrentModificationException | NoSuchElementException | UnsupportedOperationException unknown) {
            // The lookup that was asked for needs no iterator, and must not fail for want of one.
            return null;
        }
    }

    /** The value of that class which Python finds equal to {@code key}, or null. */
    static @Nullable Object as(Class<?> type, Object key) {
        if (key instanceof Character) {
            return type == String.class ? key.toString() : null;
        }
        if (key instanceof String name && type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(name)) {
                    return constant;
                }
            }
        }
        if (key instanceof String text) {
            return type == Character.class && text.length() == 1 ? text.charAt(0) : null;
        }
        double fraction = key instanceof Double || key instanceof Float ? ((Number) key).doubleValue() : Double.NaN;
        boolean isWhole = fraction == (long) fraction && Math.abs(fraction) < 0x1p63;
        try {
            return Scalars.convert(isWhole && INTEGERS.contains(type) ? (Object) (long) fraction : key, type);
        } catch (RefusedException doesNotFit) {
            return null;
        }
    }

    private static Set<String> names(String spaced) {
        return Set.of(spaced.split(" "));
    }
}
