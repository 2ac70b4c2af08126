package dev.yonder.objects.subclass;

import static dev.yonder.objects.subclass.SubclassProxies.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.RefusedException;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Where the calls on a shell go. */
class SubclassProxyTest {
    private final List<Method> calls = new ArrayList<>();
    private final InvocationHandler recorder = (shell, method, arguments) -> {
        calls.add(method);
        return method.getReturnType() == String.class ? "remote" : null;
    };

    interface Greeter {
        default String greet() {
            return "local";
        }
    }

    @SuppressWarnings("EffectivelyPrivate") // a shell treats each access level differently
    private abstract static class Service implements Greeter {
        private Service() {
            throw new AssertionError("no constructor may run");
        }

        public abstract String name();

        protected abstract void hook();

        abstract int internal(String key);
    }

    @Test
    void sendsPublicDefaultAndExtraMethodsToTheHandler() throws Exception {
        Service service = handledBy(Service.class, recorder, Runnable.class);

        assertThat(List.of(service.name(), service.greet(), service.toString())).containsOnly("remote");
        ((Runnable) service).run();

        assertThat(calls)
                .containsExactly(
                        Service.class.getMethod("name"),
                        Greeter.class.getMethod("greet"),
                        Object.class.getMethod("toString"),
                        Runnable.class.getMethod("run"));
    }

    @Test
    void passesTheSameMethodInstanceEveryTime() {
        handledBy(Service.class, recorder).name();
        handledBy(Service.class, recorder).name();

        assertThat(calls.get(0)).isSameAs(calls.get(1));
    }

    @Test
    void sendsEqualsAndHashCodeToTheHandler() throws Exception {
        Object shell = around(Object.class, "text");

        assertThat(shell.equals("text")).isTrue();
        assertThat(shell.hashCode()).isEqualTo("text".hashCode());
    }

    @Test
    void refusesMethodsThatAreNotPublic() {
        Service service = handledBy(Service.class, recorder);

        assertThatThrownBy(service::hook).isInstanceOf(RefusedException.class).hasMessageContaining("Service.hook()");
        assertThatThrownBy(() -> service.internal("key"))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("Service.internal(String)");
        assertThat(calls).isEmpty();
    }

    @Test
    void letsCheckedExceptionsThroughUnwrapped() {
        IOException failure = new IOException();
        Service service = handledBy(Service.class, (shell, method, arguments) -> {
            throw failure;
        });

        assertThatThrownBy(service::name).isSameAs(failure);
    }

    static class Numbers {
        public double sum(boolean z, byte b, char c, short s, long j, int i, double d, float f, int... rest) {
            return (z ? 1 : 0) + b + c + s + j + i + d + f + rest.length;
        }

        public long[] twice(long value) {
            return new long[] {value, value};
        }
    }

    @Test
    void boxesEveryPrimitive() throws Exception {
        Numbers numbers = around(Numbers.class, new Numbers());

        assertThat(numbers.sum(true, (byte) 2, (char) 4, (short) 8, 16, 32, 64, 128, 0, 0))
                .isEqualTo(257);
        assertThat(numbers.twice(Long.MIN_VALUE)).containsExactly(Long.MIN_VALUE, Long.MIN_VALUE);
    }

    static class Hidden {
        public String get() {
            return "local";
        }

        public String inherited() {
            return "local";
        }
    }

    /** Has a generic bridge, one to an inherited method, and those that make Hidden's methods visible. */
    public static class Bridged extends Hidden implements Supplier<String>, Function<String, String> {
        @Override
        public String apply(String input) {
            return "local";
        }
    }

    @Test
    void neitherShowsABridgeNorLetsOneBypassTheHandler() {
        Bridged bridged = handledBy(Bridged.class, recorder);
        Supplier<String> supplier = bridged;
        Function<String, String> function = bridged;

        assertThat(List.of(supplier.get(), bridged.get(), function.apply(""), bridged.inherited()))
                .containsOnly("remote");
        assertThat(calls).hasSize(4).noneMatch(Method::isBridge);
        assertThat(calls.get(0)).isSameAs(calls.get(1));
    }

    @SuppressWarnings({"deprecation", "removal", "Finalize"}) // the method under test
    static class Finalized {
        @Override
        public void finalize() {
            throw new AssertionError("must not run on a shell");
        }
    }

    @Test
    void finalizeDoesNothing() {
        handledBy(Finalized.class, recorder).finalize();

        assertThat(calls).isEmpty();
    }

    @Test
    void findsTheHandlerOfShellsOnly() {
        Runnable lambda = () -> {};
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, recorder);

        assertThat(SubclassProxy.handlerOf(handledBy(Service.class, recorder))).isSameAs(recorder);
        assertThat(List.of("text", new int[0], new Numbers(), lambda, proxy))
                .allMatch(other -> SubclassProxy.handlerOf(other) == null);
    }

    @Test
    void cachesByClassAndInterfaces() {
        assertThat(SubclassProxy.of(Service.class, List.of()))
                .isSameAs(SubclassProxy.of(Service.class, new ArrayList<>()))
                .isNotSameAs(SubclassProxy.of(Service.class, List.of(Runnable.class)));
    }

    static sealed class Shape {}

    static final class Circle extends Shape {}

    record Point(int x) {}

    @Test
    void refusesWhatCannotBeExtended() {
        assertRefused(Circle.class, "it is final");
        assertRefused(Shape.class, "it is sealed");
        assertRefused(Point.class, "it is a record");
        assertRefused(DayOfWeek.class, "it is an enum");
    }
}
