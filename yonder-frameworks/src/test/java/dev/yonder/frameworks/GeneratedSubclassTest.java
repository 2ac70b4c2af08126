package dev.yonder.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;
import static org.mockito.Mockito.withSettings;

import com.google.inject.Guice;
import com.google.inject.matcher.Matchers;
import dev.yonder.Peers;
import dev.yonder.api.Connection;
import dev.yonder.api.Member;
import java.io.Closeable;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.mockito.MockMakers;

/** An object that a framework has wrapped is served as its own class, and the framework's code still runs. */
class GeneratedSubclassTest {
    private static final List<String> OF_OBJECT = List.of("equals", "hashCode", "toString");

    @RegisterExtension
    final Peers peers = new Peers();

    public interface Greeting {
        String greet();
    }

    public static class Greeter implements Greeting {
        @Override
        public String greet() {
            return "hello";
        }

        /** It is named as generators name theirs. */
        public static class Loud extends Greeter {
            public String shout() {
                return "HELLO";
            }
        }
    }

    @Test
    void guiceIntercepts() {
        Greeter greeter = Guice.createInjector(binder -> binder.bindInterceptor(
                        Matchers.only(Greeter.class), Matchers.any(), call -> call.proceed() + "!"))
                .getInstance(Greeter.class);
        assertServed(greeter, "hello!", "greet");
    }

    @Test
    void mockitoAnswers() {
        for (Class<? extends Greeting> type : List.of(Greeter.class, Greeting.class)) {
            Greeting greeting = mock(type, withSettings().mockMaker(MockMakers.SUBCLASS));
            when(greeting.greet()).thenReturn("mocked");
            assertServed(greeting, "mocked", "greet");
        }
    }

    @Test
    void aNestedSubclassIsItsOwnClass() {
        assertServed(new Greeter.Loud(), "hello", "greet", "shout");
    }

    @Test
    void aProgramsOwnProxyKeepsAllItsInterfaces() {
        for (Class<?>[] types :
                new Class<?>[][] {{Greeting.class, Closeable.class}, {Closeable.class, Greeting.class}}) {
            Object proxy =
                    Proxy.newProxyInstance(getClass().getClassLoader(), types, (self, method, arguments) -> "hi");
            assertServed(proxy, "hi", "greet", "close");
        }
    }

    private void assertServed(Object service, String greeting, String... members) {
        Connection connection = peers.connect(peers.serve(service));
        assertThat(connection.root(Greeting.class).greet()).isEqualTo(greeting);
        assertThat(connection.root().members())
                .map(Member::name)
                .filteredOn(name -> !OF_OBJECT.contains(name))
                .containsExactlyInAnyOrder(members);
    }
}
