package dev.yonder.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.WorkerBuilder;
import dev.yonder.WorkerMain;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.SpawnException;
import dev.yonder.api.Worker;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpawnTest {
    private static final String QUICK = "-XX:TieredStopAtLevel=1";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final WorkerBuilder workers = Yonder.worker().jvmFlags(QUICK).output(out, err);

    @TempDir
    Path temp;

    public interface Counter {
        int next();
    }

    public record Constant(String get) implements Supplier<String> {}

    @AfterEach
    void noProcessIsLeft() {
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void holdsAnObjectInAnotherProcessAndClosesIt() {
        Worker<Lab> worker = workers.spawn(Lab.class, 7);
        Lab lab = worker.proxy();
        try (worker) {
            assertThat(lab.madeBy()).isEqualTo("int 7");
            assertThat(List.of(lab.next(), lab.next(), lab.next())).containsExactly(1, 2, 3);
            assertThat(ProcessHandle.current().children().map(ProcessHandle::pid))
                    .containsExactly(worker.pid());
            assertThat(socketOf(lab.address()).getParent()).doesNotExist();
            assertThat(worker.exit()).isNotDone();
        }
        assertThat(worker.exit().join()).isZero();
        assertThat(out.toString(UTF_8)).isEqualTo("closed at 3");
        assertThat(err.toString(UTF_8)).isEmpty();
        assertThatThrownBy(lab::next).isInstanceOf(NotRunException.class);
    }

    @Test
    void startsWithAVeryLongTemporaryDirectory() throws IOException {
        Path deep = Files.createDirectory(temp.resolve("workspace".repeat(20)));
        String usual = System.setProperty("java.io.tmpdir", deep.toString());
        try (Worker<Lab> worker = workers.spawn(Lab.class, 7)) {
            assertThat(worker.proxy().next()).isOne();
        } finally {
            System.setProperty("java.io.tmpdir", usual);
        }
    }

    @Test
    void onlyItsUserCanEnterTheSocketsDirectory() throws IOException {
        Rendezvous rendezvous = Rendezvous.create();
        Path directory = socketOf(rendezvous.address()).getParent();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory)))
                .isEqualTo("rwx------");
        rendezvous.remove();
        assertThat(directory).doesNotExist();
    }

    @Test
    void constructorsTakeWhatMethodsDo() {
        try (Worker<Lab> worker = Yonder.spawn(Lab.class, 1, 2.5, "a", "b")) {
            assertThat(worker.proxy().madeBy()).isEqualTo("long 1 2.5 [a, b]");
        }
        List<Lab.Point> heard = new ArrayList<>();
        workers.spawn(Lab.class, List.of(new Lab.Point(1, 2)), (Lab.Listener) heard::add)
                .close();
        assertThat(heard).containsExactly(new Lab.Point(1, 2));
    }

    @Test
    void aRecordStaysInTheWorker() {
        try (var worker = workers.spawnAs(Supplier.class, Constant.class, "here")) {
            assertThat(Yonder.isProxy(worker.proxy())).isTrue();
            assertThat(worker.proxy().get()).isEqualTo("here");
        }
    }

    @Test
    void takesFlagsEnvironmentDirectoryAndOptions() throws IOException {
        workers.jvmFlags("-Dflavour=mint", "-verbose:class")
                .environment("COLOUR", "red")
                .environment("PATH", null)
                .directory(temp)
                .options(Lab.Threaded.class);
        try (Worker<RemoteObject> worker = workers.spawnAs(RemoteObject.class, Lab.class.getName())) {
            RemoteObject lab = worker.proxy();
            assertThat(lab.call("surroundings"))
                    .isEqualTo(List.of("mint", "red", "null", temp.toRealPath().toString()));
            CompletableFuture<Object> other = Peers.inThread(() -> lab.call("meet"));
            lab.call("meet");
            other.join();
        }
        assertThat(out.toString(UTF_8)).contains("java.lang.Object").doesNotContain(Host.READY);
    }

    @Test
    void aHaltFailsEveryPendingCallWithTheExitCode() {
        try (Worker<Lab> worker = workers.spawn(Lab.class)) {
            Lab lab = worker.proxy();
            CompletableFuture<String> pending = lab.never();
            String fate = "the worker (pid " + worker.pid() + ") exited with code 7; the call ";

            assertThatThrownBy(() -> lab.halt(7))
                    .isInstanceOf(MayHaveRunException.class)
                    .hasMessage("Lab.halt: " + fate + "may have run");
            assertThatThrownBy(pending::join).cause().hasMessage("Lab.never: " + fate + "may have run");
            assertThatThrownBy(() -> worker.proxy().next())
                    .isInstanceOf(NotRunException.class)
                    .hasMessage("Lab.next: " + fate + "never ran");
            assertThat(worker.exit().join()).isEqualTo(7);
        }
    }

    @Test
    void restartsWithANewObjectAsOftenAsAllowed() {
        try (Worker<Lab> worker = workers.restarts(1).spawn(Lab.class)) {
            Lab first = worker.proxy();
            first.next();
            assertThatThrownBy(() -> first.halt(1)).isInstanceOf(MayHaveRunException.class);

            assertThat(worker.proxy().next()).isEqualTo(1);
            assertThatThrownBy(first::next).isInstanceOf(NotRunException.class);

            ProcessHandle.of(worker.pid()).orElseThrow().destroyForcibly();
            worker.exit().join();
            assertThatThrownBy(() -> worker.proxy().next()).hasMessageContaining("code 137 (SIGKILL)");
        }
    }

    @Test
    void aFailedConstructorIsReportedWithTheErrorOutput() {
        assertThatThrownBy(() -> workers.spawn(Lab.class, "throw"))
                .isInstanceOf(SpawnException.class)
                .hasMessageContainingAll("constructor threw java.io.IOException: no licence file", "about to throw")
                .hasCauseInstanceOf(IOException.class);
        assertThatThrownBy(() -> workers.spawn(Lab.class, "halt"))
                .hasMessageContainingAll("exited with code 9", "about to halt");
        assertThatThrownBy(() -> workers.spawn(Lab.class, true))
                .hasMessageContainingAll("fits the arguments (boolean)", "new(int number)");
    }

    @Test
    void aFailedJvmIsReportedWithItsOutput() {
        assertThatThrownBy(() -> workers.spawnAs(Counter.class, "no.Such"))
                .isInstanceOf(SpawnException.class)
                .hasMessageContaining("no.Such is not on the worker's class path; add its jar");
        assertThatThrownBy(() -> workers.spawn(Counter.class)).hasMessageContaining("name a concrete class");
        assertThatThrownBy(() -> workers.jvmFlags("-XX:+Nonsense").spawn(Lab.class))
                .hasMessageContainingAll("exited with code 1", "Unrecognized VM option 'Nonsense'");
        assertThatThrownBy(() -> workers.javaHome(temp).spawn(Lab.class))
                .isInstanceOf(SpawnException.class)
                .hasMessageContaining(temp.toString());
    }

    @Test
    void forwardsAMegabyteOfOutputAndGivesTheChildNoInput() throws IOException {
        try (Worker<Lab> worker = workers.spawn(Lab.class)) {
            assertThat(worker.proxy().print(1 << 20)).isEqualTo(-1);
            assertThat(worker.proxy().next()).isEqualTo(1);
        }
        assertThat(out.toString(UTF_8)).isEqualTo("o".repeat(1 << 20));
        assertThat(err.toString(UTF_8)).isEqualTo("e".repeat(1 << 20));
    }

    @Test
    void killsAChildThatWillNotEnd() {
        Worker<Lab> worker =
                Yonder.builder().closeGrace(Duration.ofMillis(100)).worker().spawn(Lab.class);
        worker.proxy().hangOnExit();
        worker.close();
        assertThat(worker.exit().join()).isEqualTo(137);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aBusyChildEndsWhenItsParentIsKilled() throws Exception {
        Process parent = java("-Djava.io.tmpdir=" + temp, Lab.class.getName());
        long child = Long.parseLong(parent.inputReader().readLine());
        assertThat(isRunning(child)).isTrue();

        parent.destroyForcibly().waitFor();

        Peers.eventually("the child has ended", () -> !isRunning(child));
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void aParentInAnyLanguageCanFollowTheContract() throws Exception {
        Path directory = Files.createDirectory(temp.resolve("private"));
        String address = "unix://" + directory.resolve("socket");
        Process child = java(WorkerMain.class.getName(), address, Lab.class.getName());
        assertThat(child.inputReader().readLine()).isEqualTo("yonder worker ready");

        try (Connection connection = Yonder.connect(address)) {
            connection.root().callNamed("new", Map.of("number", 5));
            assertThat(connection.root().call("madeBy")).isEqualTo("int 5");
            child.getOutputStream().close();
            assertThat(child.waitFor()).isZero();
        }
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void aChildWhoseParentNeverConnectsRemovesItsFiles() throws Exception {
        Path socket = Files.createDirectory(temp.resolve("private")).resolve("socket");
        Process child = java(WorkerMain.class.getName(), "unix://" + socket, Lab.class.getName());
        child.inputReader().readLine();
        assertThat(socket).exists();

        child.getOutputStream().close();

        assertThat(child.waitFor()).isZero();
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void parentAndChildUseTwoVersionsOfOneLibrary() throws Exception {
        Path older = library(1);
        Path newer = library(2);
        try (URLClassLoader loader = new URLClassLoader(new URL[] {older.toUri().toURL()});
                Worker<Counter> worker = workers.classPath(newer).spawnAs(Counter.class, "lib.Version")) {
            Class<?> here = loader.loadClass("lib.Version");
            assertThat(here.getMethod("next").invoke(here.getConstructor().newInstance()))
                    .isEqualTo(1);
            assertThat(worker.proxy().next()).isEqualTo(2);

            // By default the child has what the class's own loader has.
            try (Worker<?> same = Yonder.spawn(here)) {
                assertThat(Yonder.dynamic(same.proxy()).call("next")).isEqualTo(1);
            }
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void fiftySpawnsLeakNothing() {
        workers.jvmFlags("-XX:+UseSerialGC");
        spawnAndClose();
        long descriptors = openDescriptors();
        for (int i = 0; i < 50; i++) {
            spawnAndClose();
        }
        Peers.eventually("the descriptors are closed", () -> openDescriptors() <= descriptors);
        Peers.eventually(
                "the threads have ended",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("yonder-output")));
    }

    private void spawnAndClose() {
        try (Worker<RemoteObject> worker = workers.spawnAs(RemoteObject.class, Lab.class.getName())) {
            assertThat(socketOf((String) worker.proxy().call("address")).getParent())
                    .doesNotExist();
        }
    }

    private static Path socketOf(String address) {
        return Path.of(address.substring(address.indexOf("://") + 3));
    }

    private static long openDescriptors() {
        try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"))) {
            return open.count();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** An orphan stays a zombie where process 1 does not reap, as in many containers. */
    private static boolean isRunning(long pid) {
        try {
            return !Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") Z ");
        } catch (IOException gone) {
            return false;
        }
    }

    private Path library(int version) throws IOException {
        Path classes = Files.createDirectory(temp.resolve("v" + version));
        Path source = Files.writeString(
                classes.resolve("Version.java"),
                "package lib; public class Version { public int next() { return " + version + "; } }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
                .isZero();
        return classes;
    }

    private static Process java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                QUICK,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).start();
    }
}
