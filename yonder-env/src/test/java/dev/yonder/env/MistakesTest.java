package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.RefusedException;
import dev.yonder.env.protocol.PythonErrors;
import dev.yonder.protocol.Failure;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.Tuple;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each mistake gets a clear answer, and leaves the connection usable. */
class MistakesTest {
    @AutoClose
    private final EnvServer server = Envs.builder()
            .host("rover", new Rover(128))
            .host("fleet", new Samples.Fleet())
            .host("pilot", new Samples.Pilot())
            .serve(Samples.LOOPBACK);

    @AutoClose
    private final EnvClient client = Envs.connect(server.address());

    @Test
    void aWrongNameOrKindSaysWhatThereIs() {
        assertThatThrownBy(() -> client.env("ghost"))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageEndingWith("hosts no 'ghost'; it has [rover, fleet, pilot]");
        assertThatThrownBy(() -> client.env("fleet")).hasMessageEndingWith("with batchEnv(name)");
        assertThatThrownBy(() -> client.world("pilot")).hasMessageEndingWith("with policy(name)");
        assertThatThrownBy(() -> client.subscribe("pilot")).hasMessageContaining("No environment named 'pilot'");
    }

    @Test
    void aMaskMustFitTheBatch() {
        Reset two = Reset.DEFAULT.withMask(true, false);

        assertThatThrownBy(() -> client.batchEnv("fleet").reset(two))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("the mask has 2 rows, but the batch has 3");
        assertThatThrownBy(() -> client.env("rover").reset(two)).hasMessageEndingWith("there is no batch");
    }

    @Test
    void plainActionsMustFitTheirBox() {
        assertThatThrownBy(() -> client.env("rover").step(List.of(1, 2, 3)))
                .hasMessage("expected numbers in the shape [2], but found [1, 2, 3] at depth 0");
        assertThatThrownBy(() -> client.batchEnv("fleet").step(List.of(0, 0.5, 1)))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> client.env("rover").step("left")).isInstanceOf(ClassCastException.class);
        assertThatThrownBy(() -> client.env("rover").step(new Object())).isInstanceOf(RefusedException.class);
        assertThat(client.env("rover").step(floats(1, 0)).reward()).isEqualTo(1);
    }

    @Test
    void aResultAboveTheClientsLimitFailsThatCallAlone() {
        try (EnvClient small = Envs.builder().maxFrameSize(20_000).connect(server.address())) {
            assertThatThrownBy(() -> small.env("rover").reset())
                    .isInstanceOf(WireException.class)
                    .hasMessageContaining("maxFrameSize");
            assertThat(small.env("rover").render()).isEqualTo(Rover.picture(0, 4, 6));
        }
    }

    @Test
    void helloMayBeLeftOutRefusedAndRepeated() throws IOException {
        try (RawClient raw = new RawClient(server)) {
            assertThat(raw.call("pilot", "reset", Map.of(), 0, floats(1))).isNull();
            assertThat(raw.call("", "hello", Map.of("version", 1))).asString().startsWith("[ValueError, ");
            for (Object compress : List.of("jpeg", Map.of("image", "jpeg:0"), Map.of("depth", "jpeg"))) {
                assertThat(raw.call("", "hello", Map.of("version", 2, "compress", compress)))
                        .asString()
                        .startsWith("[ValueError, ");
            }
            assertThat(raw.call("", "hello", Map.of("version", 2, "compress", Map.of("image", "jpeg"))))
                    .asString()
                    .startsWith("{version=2, resources={rover=");
            assertThat(raw.call("rover", "step", Map.of())).asString().startsWith("[TypeError, step takes 1");
            assertThat(raw.call("rover", "reset", Map.of("seed", 0.5)))
                    .asString()
                    .startsWith("[ValueError, seed");
            assertThat(raw.call("", "subscribe", Map.of())).asString().startsWith("[TypeError, ");
            assertThat(raw.call("", "open", Map.of(), "rover")).asString().startsWith("[KeyError, ");
            assertThat(raw.call("", "exit", Map.of())).asString().startsWith("[AttributeError, ");
        }
    }

    @Test
    void anArgumentOfTheWrongTypeIsNoWireError() throws IOException {
        try (RawClient raw = new RawClient(server)) {
            assertThat(raw.call("fleet", "reset", Map.of("mask", true)))
                    .asString()
                    .startsWith("[TypeError, the mask");
            assertThat(raw.call("pilot", "observe_transition", Map.of(), floats(0), floats(0), "soon"))
                    .asString()
                    .startsWith("[TypeError, dt");
            assertThat(raw.call("fleet", "reset", Map.of("mask", Tuple.of(true, false, true))))
                    .isInstanceOf(Tuple.class);
        }
    }

    @Test
    void aServerThatCannotStartSaysWhyAndClosesWhatItWasGiven() {
        AtomicBoolean closed = new AtomicBoolean();
        Resource odd = new Samples.Mirror() {
            @Override
            public Map<String, ?> metadata() {
                return Map.of("lock", new Object());
            }

            @Override
            public void close() {
                closed.set(true);
            }
        };
        assertThatThrownBy(() -> Envs.serve(Samples.LOOPBACK, "odd", odd))
                .hasMessageStartingWith("the attributes of 'odd' cannot be sent");
        assertThat(closed.getAndSet(false)).isTrue();
        assertThatThrownBy(() -> Envs.builder()
                        .host("sim", new Samples.Sim())
                        .host("sim/world", odd)
                        .serve(Samples.LOOPBACK))
                .hasMessage("two resources would be named 'sim/world'; rename one");
        assertThat(closed).isTrue();
    }

    @Test
    void anAnonymousExceptionCrossesAsItsSuperclass() {
        assertThat(PythonErrors.describe(new IOException() {}).type()).isEqualTo("IOException");
    }

    @Test
    void aPeersTextCannotSteerATerminal() {
        RuntimeException rebuilt = PythonErrors.rebuild(new Failure("Odd\033[2J", "a\nb", "one\ntwo\033[2J"));

        assertThat(rebuilt).hasMessage("Odd\\u001b[2J: a\\u000ab\n    | one\n    | two\\u001b[2J");
    }
}
