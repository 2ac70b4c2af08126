package dev.yonder.objects.jdk;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.Expect;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The forms of {@code EnumSet} and {@code EnumMap}, whose states have an element for each constant. */
@SuppressWarnings({"unchecked", "rawtypes", "EnumOrdinal"}) // The enum is known only at run time.
final class EnumForms {
    private enum Stranger {
        KEY
    }

    private EnumForms() {}

    static List<?> headerOf(EnumSet<?> set) {
        EnumSet<?> some = set.isEmpty() ? EnumSet.complementOf(set) : set;
        if (some.isEmpty()) {
            throw new RefusedException("an EnumSet of an enum without constants does not tell its type; declare a Set");
        }
        return header(EnumSet.class, some.iterator().next().getDeclaringClass());
    }

    static List<?> headerOf(EnumMap<?, ?> map, Function<String, Class<?>> enums) {
        if (!map.isEmpty()) {
            return header(EnumMap.class, map.keySet().iterator().next().getDeclaringClass());
        }
        try {
            new EnumMap(map).put(Stranger.KEY, null);
            throw new IllegalStateException("an EnumMap took a key of another enum");
        } catch (ClassCastException e) {
            // This is the only way in which an empty map tells the type of its keys.
            String text = String.valueOf(e.getMessage());
            return header(EnumMap.class, enums.apply(text.substring(text.lastIndexOf(' ') + 1)));
        }
    }

    static StateForm ofSet(List<?> header, Function<String, Class<?>> enums) {
        Class type = enumOf(header, enums);
        Object[] constants = type.getEnumConstants();
        return StateForm.of(
                EnumSet.class,
                boolean[].class,
                () -> EnumSet.noneOf(type),
                set -> {
                    boolean[] state = new boolean[constants.length];
                    for (int i = 0; i < state.length; i++) {
                        state[i] = set.contains(constants[i]);
                    }
                    return state;
                },
                (set, state) -> {
                    for (int i = 0; i < constants.length; i++) {
                        if (state[i]) {
                            set.add(constants[i]);
                        } else {
                            set.remove(constants[i]);
                        }
                    }
                });
    }

    static StateForm ofMap(List<?> header, Function<String, Class<?>> enums) {
        Class type = enumOf(header, enums);
        Enum[] constants = (Enum[]) type.getEnumConstants();
        return StateForm.of(
                EnumMap.class,
                Object[].class,
                () -> new EnumMap(type),
                map -> {
                    Object[] state = new Object[constants.length];
                    Arrays.setAll(state, i -> map.getOrDefault(constants[i], StateForm.ABSENT));
                    return state;
                },
                (map, state) -> {
                    for (int i = 0; i < constants.length; i++) {
                        if (state[i] == StateForm.ABSENT) {
                            map.remove(constants[i]);
                        } else {
                            map.put(constants[i], state[i]);
                        }
                    }
                });
    }

    private static List<?> header(Class<?> container, Class<?> type) {
        return List.of(container.getName(), type.getName(), namesIn(type));
    }

    private static Class<?> enumOf(List<?> header, Function<String, Class<?>> enums) {
        Class<?> type = enums.apply(Expect.string(Expect.list(header, 3).get(1)));
        if (!type.isEnum() || !namesIn(type).equals(header.get(2))) {
            throw new RefusedException("the peer's " + type.getName() + " has other constants than the one here, or has"
                    + " them in another order; declare a Set or a Map");
        }
        return type;
    }

    private static List<String> namesIn(Class<?> type) {
        return Stream.of(type.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .toList();
    }
}
