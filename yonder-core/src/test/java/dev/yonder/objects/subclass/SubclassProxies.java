package dev.yonder.objects.subclass;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.RefusedException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/** Makes shells that stand in for an object of this process. */
final class SubclassProxies {
    private SubclassProxies() {}

    static <T> T around(Class<T> type, Object original, Class<?>... interfaces) throws ReflectiveOperationException {
        SubclassProxy shell = SubclassProxy.of(type, List.of(interfaces));
        List<Object> values = new ArrayList<>();
        for (Field carried : shell.carried()) {
            values.add(carried.get(original));
        }
        return type.cast(shell.instantiate(delegatingTo(original), values));
    }

    static <T> T handledBy(Class<T> type, InvocationHandler handler, Class<?>... interfaces) {
        return type.cast(SubclassProxy.of(type, List.of(interfaces)).instantiate(handler, List.of()));
    }

    static InvocationHandler delegatingTo(Object original) {
        return (shell, method, arguments) -> {
            try {
                method.trySetAccessible();
                return method.invoke(original, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
    }

    static void assertRefused(Class<?> type, String... fragments) {
        assertThatThrownBy(() -> SubclassProxy.of(type, List.of()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(type.getTypeName())
                .hasMessageFindingMatch(
                        SubclassProxy.isWeavable(type) ? "-javaagent:" : "Declare it as|Keep it in one process")
                .hasMessageContainingAll(fragments);
    }
}
