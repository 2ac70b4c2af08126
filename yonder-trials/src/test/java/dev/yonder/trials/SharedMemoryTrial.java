package dev.yonder.trials;

import static dev.yonder.Peers.eventually;
import static dev.yonder.Peers.inThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.api.Worker;
import dev.yonder.api.YonderException;
import dev.yonder.transport.Leaks;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shared memory that is scarce, full, read-only or cut short. A scarce one is a tmpfs in a mount namespace. */
class SharedMemoryTrial {
    private static final int RUN = 1000;
    private static final String DOCKER = "mount -t tmpfs -o size=64m tmpfs /dev/shm";
    private static final String FULL = DOCKER + " && fallocate -l 64m /dev/shm/filler";
    private static final String READ_ONLY = "mount -t tmpfs -o ro tmpfs /dev/shm";

    @TempDir
    Path directory;

    public interface Mirror {
        /** Returns a copy, having checked that {@code bytes} are those of {@code seed}. */
        byte[] reflect(long seed, byte[] bytes);

        int wrongArguments();
    }

    public static final class CheckingMirror implements Mirror {
        private int wrong;

        public CheckingMirror(String address) {
            Yonder.serve(address, Mirror.class, this);
        }

        CheckingMirror() {}

        @Override
        public byte[] reflect(long seed, byte[] bytes) {
            if (!areOf(seed, bytes)) {
                synchronized (this) {
                    wrong++;
                }
            }
            return bytes.clone();
        }

        @Override
        public synchronized int wrongArguments() {
            return wrong;
        }
    }

    /** A hundred clients connect to a server in another JVM, and then all pass 8 MiB there and back, three times. */
    static final class HundredClients {
        public static void main(String[] arguments) throws IOException {
            try (Worker<Mirror> server = Yonder.worker().spawnAs(Mirror.class, CheckingMirror.class, arguments[0])) {
                List<Mirror> clients = Stream.generate(
                                () -> Yonder.connect(arguments[0]).root(Mirror.class))
                        .limit(100)
                        .toList();
                if (Boolean.parseBoolean(arguments[1])) {
                    fillSharedMemory();
                }
                List<CompletableFuture<Boolean>> runs = new ArrayList<>();
                for (Mirror client : clients) {
                    long seed = 3L * runs.size();
                    runs.add(inThread(() -> reflects(client, seed, 8 << 20)
                            && reflects(client, seed + 1, 8 << 20)
                            && reflects(client, seed + 2, 8 << 20)));
                }
                assertThat(runs).allMatch(CompletableFuture::join);
                assertThat(server.proxy().wrongArguments()).isZero();
            }
        }

        private static void fillSharedMemory() throws IOException {
            Path filler = Path.of("/dev/shm/filler");
            Files.write(filler, new byte[(int) new File("/dev/shm").getUsableSpace()]);
        }

        private HundredClients() {}
    }

    static final class Spawning {
        public static void main(String[] arguments) {
            try (Worker<Mirror> worker = Yonder.worker().spawnAs(Mirror.class, CheckingMirror.class, arguments[0])) {
                assertThat(reflects(worker.proxy(), 1, 8 << 20)).isTrue();
            }
        }

        private Spawning() {}
    }

    @ParameterizedTest
    @ValueSource(strings = {DOCKER, FULL})
    void aHundredClientsPassLargeArrays(String mount) throws IOException {
        runAfter(mount, java(HundredClients.class, address(), "false"));
    }

    @Test
    void anotherProgramTakesAllMemoryOnceTheClientsHaveConnected() throws IOException {
        runAfter(DOCKER, java(HundredClients.class, address(), "true"));
    }

    @ParameterizedTest
    @ValueSource(strings = {FULL, READ_ONLY})
    void javaSpawns(String mount) throws IOException {
        runAfter(mount, java(Spawning.class, "memory://unused"));
    }

    @ParameterizedTest
    @ValueSource(strings = {FULL, READ_ONLY})
    void pythonSpawns(String mount) throws IOException {
        String program = """
                import yonder
                with yonder.spawn("java.lang.StringBuilder", "ab" * (4 << 20)) as worker:
                    assert worker.root.toString() == "ab" * (4 << 20)
                """;
        runAfter(mount, List.of(System.getProperty("yonder.python"), "-c", program));
    }

    /** The rounds run in one JVM, so that the later ones meet compiled code, where a fault is reported latest. */
    @Test
    void aFileThatShrinksInMidCallGivesNoWrongByte() throws Exception {
        Random random = new Random(1);
        CheckingMirror mirror = new CheckingMirror();
        int errors = 0;
        try (Server server = Yonder.serve(address(), Mirror.class, mirror)) {
            for (int round = 0; round < 300; round++) {
                int size = round % 2 == 0 ? 100 : 300_000;
                try (Connection connection = Yonder.connect(server.address())) {
                    CountDownLatch busy = new CountDownLatch(20 + random.nextInt(20));
                    var calls = inThread(() -> callUntilLost(connection.root(Mirror.class), size, busy));
                    try (RandomAccessFile file =
                            new RandomAccessFile(Leaks.ringFiles().get(0).toFile(), "rw")) {
                        busy.await();
                        file.setLength(random.nextInt(round % 3 == 0 ? 16 << 10 : 2 << 20));
                    }
                    errors += calls.get() instanceof InternalError ? 1 : 0;
                }
                eventually("both ends have closed", () -> Leaks.ringFiles().isEmpty());
            }
        }
        System.out.println("Of 300 callers, " + errors + " got the JVM's InternalError");
        assertThat(mirror.wrongArguments()).isZero();
    }

    private static Throwable callUntilLost(Mirror mirror, int size, CountDownLatch busy) {
        try {
            for (long seed = 0; ; seed++) {
                assertThat(reflects(mirror, seed, size)).isTrue();
                busy.countDown();
            }
        } catch (YonderException | InternalError e) {
            return e;
        }
    }

    private static boolean reflects(Mirror mirror, long seed, int size) {
        byte[] reflected = mirror.reflect(seed, bytesOf(seed, size));
        return reflected.length == size && areOf(seed, reflected);
    }

    private static boolean areOf(long seed, byte[] bytes) {
        for (int start = 0; start < bytes.length; start += RUN) {
            int end = Math.min(start + RUN, bytes.length);
            if (bytes[start] != valueAt(seed, start) || !Arrays.equals(bytes, start, end - 1, bytes, start + 1, end)) {
                return false;
            }
        }
        return true;
    }

    /** Is never zero, which is what a skipped copy leaves, and differs from what an earlier call left in the ring. */
    private static byte valueAt(long seed, int start) {
        return (byte) (1 + (seed + start) % 251);
    }

    private static byte[] bytesOf(long seed, int size) {
        byte[] bytes = new byte[size];
        for (int start = 0; start < size; start += RUN) {
            Arrays.fill(bytes, start, Math.min(start + RUN, size), valueAt(seed, start));
        }
        return bytes;
    }

    private String address() {
        return "shm://" + directory.resolve("socket");
    }

    static List<String> java(Class<?> main, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(java, "-cp", System.getProperty("java.class.path"), main.getName()),
                        Stream.of(arguments))
                .toList();
    }

    private static void runAfter(String mount, List<String> program) throws IOException {
        List<String> command = new ArrayList<>(List.of("unshare", "--map-root-user", "--mount"));
        command.addAll(List.of("sh", "-c", mount + " && exec timeout 300 \"$@\"", "sh"));
        command.addAll(program);
        Process process = new ProcessBuilder(command).inheritIO().start();
        assertThat(process.onExit().join().exitValue()).isZero();
    }
}
