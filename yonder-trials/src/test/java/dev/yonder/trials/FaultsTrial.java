package dev.yonder.trials;

import static dev.yonder.Peers.afterCollection;
import static dev.yonder.Peers.eventually;
import static dev.yonder.Peers.inThread;
import static dev.yonder.Peers.isGone;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.Server;
import dev.yonder.transport.Leaks;
import dev.yonder.trials.Victim.Stage;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Brings a connection to each {@link Stage}, and then has the peer killed, stopped or cut off. The survivor closes
 * nothing, and is checked for leaks while a stopped or cut-off peer still holds its ends open.
 */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultsTrial {
    private static final Duration MAX_SILENCE = Duration.ofSeconds(2);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(4);

    /** More than the relay and the kernel take before they stall. */
    private static final int LARGE = 24 << 20;

    enum Fault {
        KILLED,
        STOPPED,
        CUT_OFF
    }

    enum Role {
        SERVER,
        CLIENT
    }

    private interface Orders {
        String obey(String order) throws IOException;
    }

    @RegisterExtension
    static final Leaks LEAKS = new Leaks();

    @TempDir
    static Path directory;

    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();
    private final List<Connection> ends = new ArrayList<>();
    private final List<Service> proxies = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<?>> calls = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<?>> handshakes = new ArrayList<>();
    private final List<WeakReference<?>> exported = new ArrayList<>();

    static Stream<Arguments> cases() {
        return Scheme.BETWEEN_PROCESSES.stream()
                .flatMap(scheme -> Stream.of(Role.values())
                        .flatMap(role -> Stream.of(Fault.values()).map(fault -> arguments(scheme, role, fault))));
    }

    @ParameterizedTest(name = "{0}: the {1} is {2}")
    @MethodSource("cases")
    void anotherProcess(Scheme scheme, Role role, Fault fault) throws Exception {
        YonderBuilder options = scheme.options(directory);
        if (fault != Fault.KILLED) {
            options.maxSilence(MAX_SILENCE).connectTimeout(CONNECT_TIMEOUT);
        }
        VictimJvm victim = open(new VictimJvm(scheme, directory));
        Server server = role == Role.CLIENT ? serve(scheme, options) : null;
        Leaks meanwhile = new Leaks();
        meanwhile.beforeEach(null);

        reachEveryStage(victim::obey, options, server);
        switch (fault) {
            case KILLED -> victim.signal("KILL");
            case STOPPED -> victim.signal("STOP");
            case CUT_OFF -> victim.obey("cut");
        }

        assertAllEnded(fault, server);
        eventually(
                "only a listener's thread is left",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().matches("yonder-(?!accept).*")));
        meanwhile.afterEach(null);
    }

    /** Within one process nothing can be killed or stopped alone. */
    @ParameterizedTest(name = "MEMORY: the {0} is CUT_OFF")
    @EnumSource
    void thisProcess(Role role) throws Exception {
        Scheme scheme = Scheme.MEMORY;
        YonderBuilder options =
                scheme.options(directory).maxSilence(MAX_SILENCE).connectTimeout(CONNECT_TIMEOUT);
        Server server = role == Role.CLIENT ? serve(scheme, options) : null;
        try (Victim victim = new Victim(scheme, directory)) {
            reachEveryStage(victim::obey, options, server);
            victim.obey("cut");
            assertAllEnded(Fault.CUT_OFF, server);
        }
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    private Server serve(Scheme scheme, YonderBuilder options) {
        return open(options.serve(scheme.freeAddress(directory), Service.class, new Service() {
            @Override
            public void meet(Service client) {
                proxies.add(client);
            }
        }));
    }

    /** {@code server} is the survivor, or null if the victim serves. */
    private void reachEveryStage(Orders victim, YonderBuilder options, Server server) throws Exception {
        List<String> addresses = List.of();
        if (server != null) {
            victim.obey("connect " + server.address());
            ends.addAll(server.connections());
        } else {
            addresses = List.of(victim.obey("serve").split(" "));
            for (String address : addresses.subList(0, place(Stage.HANDSHAKE))) {
                Connection connection = open(options.connect(address));
                ends.add(connection);
                proxies.add(connection.root(Service.class));
            }
        }
        enterCallback(proxy(Stage.CALLBACK));
        for (int i = 0; i < 100; i++) {
            calls.add(proxy(Stage.FUTURES).twice(export(new CompletableFuture<>())));
        }
        assertThat(proxy(Stage.FUTURES).add(1, 2)).isEqualTo(3);
        assertThat(calls).noneMatch(CompletableFuture::isDone);

        calls.add(inThread(() -> proxy(Stage.SENDING).download(LARGE)));
        victim.obey("await " + Stage.SENDING);
        calls.add(inThread(() -> proxy(Stage.RECEIVING).upload(new byte[LARGE])));
        victim.obey("await " + Stage.RECEIVING);
        if (server == null) {
            String address = addresses.get(place(Stage.HANDSHAKE));
            handshakes.add(inThread(() -> options.connect(address)));
        }
        victim.obey("await " + Stage.HANDSHAKE);
    }

    /** The victim calls back, and the callback calls the victim, which stays there. */
    private void enterCallback(Service victim) throws Exception {
        CompletableFuture<Void> inside = new CompletableFuture<>();
        CompletableFuture<Void> nested = new CompletableFuture<>();
        IntUnaryOperator callback = export(value -> {
            try {
                victim.sleep(Long.MAX_VALUE, () -> inside.complete(null));
            } catch (InterruptedException | RuntimeException e) {
                nested.completeExceptionally(e);
            }
            return value;
        });
        calls.add(nested);
        calls.add(inThread(() -> victim.apply(callback, 1)));
        inside.get(1, TimeUnit.MINUTES);
    }

    private void assertAllEnded(Fault fault, Server server) {
        for (CompletableFuture<?> call : calls) {
            assertCause(failureOf(call).isInstanceOf(MayHaveRunException.class), fault, "maxSilence");
        }
        for (CompletableFuture<?> handshake : handshakes) {
            assertCause(failureOf(handshake).isInstanceOf(NotRunException.class), fault, "connectTimeout");
        }
        for (Service proxy : proxies) {
            assertThatThrownBy(() -> proxy.add(1, 2)).isInstanceOf(NotRunException.class);
        }
        for (Connection end : ends) {
            eventually(end + " holds nothing", () -> isGone(end));
        }
        eventually(
                "the server has no connections",
                () -> server == null || server.connections().isEmpty());
        calls.clear();
        afterCollection("the exports are collected", () -> exported.stream().allMatch(object -> object.get() == null));
    }

    /** A death is seen at once; anything else only when a limit is reached, which the message must name. */
    private static void assertCause(AbstractThrowableAssert<?, ?> failure, Fault fault, String limit) {
        if (fault == Fault.KILLED) {
            failure.hasMessageNotContaining(limit);
        } else {
            failure.hasMessageContaining(limit);
        }
    }

    private static AbstractThrowableAssert<?, ?> failureOf(CompletableFuture<?> call) {
        return assertThatThrownBy(() -> call.get(1, TimeUnit.MINUTES))
                .isInstanceOf(ExecutionException.class)
                .cause();
    }

    private Service proxy(Stage stage) {
        return proxies.get(place(stage));
    }

    @SuppressWarnings("EnumOrdinal") // The victim goes through the stages in their order.
    private static int place(Stage stage) {
        return stage.ordinal();
    }

    private <T> T export(T object) {
        exported.add(new WeakReference<>(object));
        return object;
    }

    private <T extends AutoCloseable> T open(T resource) {
        opened.add(resource);
        return resource;
    }
}
