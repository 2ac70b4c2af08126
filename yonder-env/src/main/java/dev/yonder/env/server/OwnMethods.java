package dev.yonder.env.server;

import dev.yonder.env.BatchEnv;
import dev.yonder.env.DiscreteEnv;
import dev.yonder.env.RemoteFailure;
import dev.yonder.env.support.JavaValues;
import dev.yonder.env.support.Reflection;
import dev.yonder.env.support.WireValues;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The public methods that an env has besides those of every env, for clients that may call them. */
final class OwnMethods {
    private static final Set<String> OF_EVERY_ENV = Stream.of(Object.class, DiscreteEnv.class, BatchEnv.class)
            .flatMap(type -> Stream.of(type.getMethods()))
            .map(Method::getName)
            .collect(Collectors.toSet());

    private OwnMethods() {}

    static List<String> namesOf(Object env) {
        return of(env).map(Method::getName).distinct().sorted().toList();
    }

    /** Calls the one overload that takes these wire values, and returns its result as one. */
    static @Nullable Object call(Object env, String name, List<?> arguments) {
        List<Method> named =
                of(env).filter(method -> method.getName().equals(name)).toList();
        Map<Method, @Nullable Object[]> fitting = new LinkedHashMap<>();
        for (Method method : named) {
            if (method.getParameterCount() == arguments.size()) {
                try {
                    fitting.put(method, convert(arguments, method.getParameterTypes()));
                } catch (IllegalArgumentException | ClassCastException misfit) {
                    // Another overload may take them.
                }
            }
        }
        if (fitting.size() != 1) {
            throw new RemoteFailure(
                    "TypeError",
                    PeerText.printable(name + arguments) + " fits " + (fitting.isEmpty() ? "none" : "several") + " of "
                            + (fitting.isEmpty() ? named : fitting.keySet() + "; give them different names"));
        }
        Map.Entry<Method, @Nullable Object[]> chosen =
                fitting.entrySet().iterator().next();
        return WireValues.copy(Reflection.invoke(chosen.getKey(), env, chosen.getValue()));
    }

    private static @Nullable Object[] convert(List<?> arguments, Class<?>[] types) {
        return IntStream.range(0, types.length)
                .mapToObj(i -> JavaValues.convert(arguments.get(i), types[i]))
                .toArray();
    }

    private static Stream<Method> of(Object env) {
        return Stream.of(env.getClass().getMethods())
                .filter(method -> !Modifier.isStatic(method.getModifiers()) && !OF_EVERY_ENV.contains(method.getName()))
                .filter(method -> !method.isBridge() || !hasTarget(method));
    }

    /** A bridge also stands for a public method of a superclass that is not public, and is then the only way to it. */
    private static boolean hasTarget(Method bridge) {
        return Stream.of(bridge.getDeclaringClass().getDeclaredMethods())
                .anyMatch(other -> !other.isBridge()
                        && other.getName().equals(bridge.getName())
                        && other.getParameterCount() == bridge.getParameterCount());
    }
}
