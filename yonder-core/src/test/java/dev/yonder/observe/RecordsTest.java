package dev.yonder.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Warnings;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The call log and the flight recording. */
class RecordsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    @Test
    void theLogHasOneLineForACallAndNoneOfItsValues() {
        Shop shop = loggingClient().root(Shop.class);
        try (Warnings logged = new Warnings("dev.yonder.calls")) {
            Yonder.withMetadata(Map.of("key", "secret"), shop::user);
            assertThatIllegalStateException().isThrownBy(() -> shop.fail("secret"));

            assertThat(logged.next()).matches("Shop.user to tcp://127.0.0.1:\\d+ \\(blocking\\) [\\d.]+ ms ok");
            assertThat(logged.next())
                    .matches("Shop.fail to \\S+ \\(blocking\\) [\\d.]+ ms java.lang.IllegalStateException");
        }
    }

    @Test
    void theLogEscapesControlCharacters() {
        var shop = loggingClient().root();
        try (Warnings logged = new Warnings("dev.yonder.calls")) {
            assertThatThrownBy(() -> shop.call("a\n\033[2J")).isInstanceOf(RefusedException.class);

            assertThat(logged.next()).startsWith("Shop.a\\u000a\\u001b[2J to ");
        }
    }

    @Test
    void aPropertyTurnsTheLogOn() throws Exception {
        assertThat(runCold("-Dyonder.logCalls")).contains("IntSupplier.getAsInt to ");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CallLog.addTo(new ArrayList<>(), "loud"))
                .withMessageContainingAll("yonder.logCalls", "loud", "debug");
    }

    @Test
    void aRecordingThatStartsLaterHasTheCalls(@TempDir Path directory) throws IOException {
        Shop shop = peers.proxy(Shop.class, new Shop());
        shop.user();
        Path file = directory.resolve("calls.jfr");
        try (Recording recording = new Recording()) {
            recording.start();
            assertThatIllegalStateException().isThrownBy(() -> shop.fail("no"));
            Peers.awaitIdleWorkers();
            recording.dump(file);
        }

        assertThat(RecordingFile.readAllEvents(file))
                .filteredOn(event -> event.getEventType().getName().equals("dev.yonder.Call"))
                .extracting(event ->
                        event.getString("name") + " " + event.getBoolean("incoming") + " " + event.getString("failure"))
                .containsExactlyInAnyOrder(
                        "Shop.fail false java.lang.IllegalStateException",
                        "Shop.fail true java.lang.IllegalStateException");
        assertThat(new Observer(List.of(), null).isOn()).isFalse();
    }

    @Test
    void nothingIsLoadedWhileNothingLooks() throws Exception {
        assertThat(runCold("-verbose:class").lines())
                .anyMatch(line -> line.contains(Observer.class.getName()))
                .noneMatch(line -> line.matches(".*(jdk.jfr.internal|java.util.logging|observe.(Watch|Call)).*"));
    }

    @Test
    void theRecordersModuleIsNotNeeded() throws Exception {
        assertThat(runCold("--limit-modules=java.base,jdk.unsupported")).isEqualToIgnoringNewLines("42");
    }

    private Connection loggingClient() {
        return peers.add(Yonder.builder()
                .logCalls(Level.INFO)
                .connect(peers.serve(new Shop()).address()));
    }

    private static String runCold(String flag) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        flag,
                        "-cp",
                        System.getProperty("java.class.path"),
                        OneCall.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    static final class OneCall {
        private OneCall() {}

        public static void main(String[] args) {
            try (Server server = Yonder.serve("tcp://127.0.0.1:0", IntSupplier.class, () -> 42);
                    Connection connection = Yonder.connect(server.address())) {
                System.out.println(connection.root(IntSupplier.class).getAsInt());
            }
        }
    }
}
