package dev.yonder.bench.wide;

import dev.yonder.api.RemoteObject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a {@link Store} by method name, so that a feature is written once for proxies and the dynamic API. */
interface Caller {
    @Nullable
    Object call(String method, Object... arguments) throws Exception;

    /** Calls a method that returns a reference. */
    default <T> T reference(Class<T> type, String method, Object... arguments) throws Exception {
        Object result = Objects.requireNonNull(call(method, arguments));
        return result instanceof RemoteObject dynamic ? dynamic.as(type) : type.cast(result);
    }

    static Caller of(Store proxy) {
        Map<String, Method> methods =
                Stream.of(Store.class.getMethods()).collect(Collectors.toMap(Method::getName, method -> method));
        return (method, arguments) -> {
            try {
                return Objects.requireNonNull(methods.get(method)).invoke(proxy, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof Exception thrown ? thrown : e;
            }
        };
    }
}
