package dev.yonder.env;

import static dev.yonder.env.Rover.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.NdArray;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Our client against UniEnv's own server, which stock_server.py runs. */
@Tag("python")
class StockServerTest {
    private static Process python;
    private static List<String> addresses;

    private EnvClient client;
    private Env<Map<String, NdArray>, NdArray> rover;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(System.getProperty("yonder.python"), "src/test/python/stock_server.py"));
        Stream.of("tcp", "unix", "ws").forEach(scheme -> command.add(Samples.address(scheme, directory)));
        python = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        addresses = python.inputReader().lines().limit(3).toList();
        assertThat(addresses).hasSize(3);
    }

    @AfterAll
    static void stop() throws Exception {
        python.getOutputStream().close();
        assertThat(python.waitFor()).isZero();
    }

    static List<String> addresses() {
        return addresses;
    }

    private void connect(String address) {
        client = Envs.connect(address);
        rover = client.env("rover");
        rover.reset();
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    @ParameterizedTest
    @MethodSource("addresses")
    void aDictObservationWithAnImageIsThatOfTheJavaTwin(String address) {
        connect(address);
        Rover twin = new Rover();

        assertThat(rover.observationSpace()).isEqualTo(twin.observationSpace());
        assertThat(rover.reset(Reset.seeded(7))).isEqualTo(twin.reset(Reset.seeded(7)));
        for (int i = 0; i < 4; i++) {
            assertThat(rover.step(floats(0.75f, -0.1f))).isEqualTo(twin.step(floats(0.75f, -0.1f)));
        }
        assertThat(rover.render()).isEqualTo(twin.render());
        assertThat(rover.renderFps()).isEqualTo(20L);
        assertThat(rover.canReload()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("addresses")
    void aMaskResetsRowsAsInOurOwnBatch(String address) {
        connect(address);
        BatchEnv<Map<String, NdArray>, NdArray> theirs = client.batchEnv("rovers");
        BatchEnv<Map<String, NdArray>, NdArray> ours = Envs.batch(3, Rover::new);
        NdArray actions = floats(1.5f, 0, 0.5f, 0, 1.25f, 0).reshape(3, 2);

        assertThat(theirs.batchSize()).isEqualTo(3);
        assertThat(theirs.reset(Reset.seeded(1))).isEqualTo(ours.reset(Reset.seeded(1)));
        for (int i = 0; i < 2; i++) {
            assertThat(theirs.step(actions).done()).isEqualTo(ours.step(actions).done());
        }
        Reset some = Reset.seeded(10).withMask(true, false, true);
        assertThat(theirs.reset(some)).isEqualTo(ours.reset(some));
        assertThat(theirs.step(actions).rewards().toFloatArray()).containsExactly(1.5f, 1.5f, 1.25f);
    }

    @ParameterizedTest
    @MethodSource("addresses")
    void jpegIsCloseButNotExact(String address) {
        connect(address);
        try (EnvClient lossy = Envs.builder().jpeg(90).connect(address)) {
            Map<String, NdArray> seen =
                    lossy.<Map<String, NdArray>, NdArray>env("rover").reset().observation();

            assertThat(Samples.distance(seen.get("camera"), Rover.picture(0, 8, 8)))
                    .isBetween(1, 8);
        }
    }

    @ParameterizedTest
    @MethodSource("addresses")
    void aSubscriberSeesAnotherClientsStep(String address) throws InterruptedException {
        connect(address);
        try (EnvClient other = Envs.connect(address);
                Subscription<Map<String, NdArray>> events = other.subscribe("rover")) {
            Step<Map<String, NdArray>> step = rover.step(floats(1, 0));

            assertThat(events.next().outcome()).isEqualTo(step);
        }
    }

    @ParameterizedTest
    @MethodSource("addresses")
    void aResetChangesTheSpace(String address) {
        connect(address);
        Env<Object, NdArray> changing = client.env("changing");
        double faster = ((BoxSpace) changing.actionSpace()).high().getDouble(0) + 1;
        changing.reset(Reset.DEFAULT.with("top_speed", faster));

        assertThat(changing.actionSpace()).isEqualTo(BoxSpace.of(DType.FLOAT32, -faster, faster, 2));
    }

    @ParameterizedTest
    @MethodSource("addresses")
    void exceptionsArriveWithTheirTraceback(String address) {
        connect(address);
        assertThatThrownBy(() -> rover.step(floats(1)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("action must have shape (2,)")
                .cause()
                .hasMessageContaining("stock_server.py");
        assertThatThrownBy(() -> rover.step(floats(Float.NaN, 0)))
                .isInstanceOfSatisfying(
                        RemoteFailure.class,
                        failure -> assertThat(failure.type()).isEqualTo("FloatingPointError"));
        assertThatThrownBy(() -> rover.reload(Reset.DEFAULT)).isInstanceOf(UnsupportedOperationException.class);
        assertThat(rover.step(floats(1, 0)).reward()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("addresses")
    void aWorldWithNodesIsDrivenPartByPart(String address) {
        connect(address);
        Env<Map<String, NdArray>, Map<String, NdArray>> robot = client.env("robot");
        Node arm = robot.node().children().get(0);
        robot.reload(Reset.DEFAULT);

        assertThat(arm).isSameAs(client.node("robot/node/left%20arm"));
        assertThat(arm.world()).isSameAs(robot.world());
        assertThat(arm.priorities(Node.Phase.POST_ENVIRONMENT_STEP)).containsExactly(10);
        assertThat(List.of(arm.hasReward(), arm.hasTermination())).containsExactly(true, false);
        robot.world().reset(Reset.seeded(1));
        arm.reset(0, Reset.seeded(1));
        robot.world().afterReset(Reset.seeded(1));
        arm.afterReset(0, Reset.seeded(1));
        arm.setNextAction(floats(1));
        arm.preEnvironmentStep(0, 0.02);
        arm.postEnvironmentStep(10, robot.world().step());
        assertThat(arm.observation()).isEqualTo(floats(0.02f));
        assertThat(List.of(arm.reward(), arm.terminated(), arm.info()))
                .containsExactly((double) 0.02f, false, Map.of());
        assertThat(robot.step(Map.of("left arm", floats(1), "right", floats(0))).observation())
                .containsEntry("left arm", floats(0.04f));
    }
}
