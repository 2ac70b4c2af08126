package dev.yonder.trials;

import static dev.yonder.Peers.eventually;
import static dev.yonder.Peers.inThread;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.Connection;
import dev.yonder.api.Dispatcher;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A server runs out of file descriptors twenty times: in turn through too many clients, and through its own files. */
class DescriptorsTrial {
    private static final int LIMIT = 200;
    private static final int LARGE = 4 << 20;

    @TempDir
    static Path directory;

    public interface Leaky extends Service {
        void openAllFiles();

        void closeAllFiles() throws IOException;
    }

    static final class LeakyServer implements Leaky {
        private final List<FileInputStream> files = new ArrayList<>();

        public static void main(String[] arguments) throws IOException, GeneralSecurityException {
            Scheme scheme = Scheme.valueOf(arguments[0]);
            Path home = Path.of(arguments[1]);
            System.out.println(scheme.options(home)
                    .dispatcher(Dispatcher.threaded())
                    .serve(scheme.freeAddress(home), Leaky.class, new LeakyServer())
                    .address());
            System.in.transferTo(OutputStream.nullOutputStream());
            System.exit(0);
        }

        @Override
        public synchronized void openAllFiles() {
            try {
                while (true) {
                    files.add(new FileInputStream("/dev/null"));
                }
            } catch (IOException full) {
                // That is the aim.
            }
        }

        @Override
        public synchronized void closeAllFiles() throws IOException {
            for (FileInputStream file : files) {
                file.close();
            }
            files.clear();
        }
    }

    /** The cases mostly wait, so they all run at once. */
    @TestFactory
    Stream<DynamicTest> oldAndNewClientsWork() throws IOException, GeneralSecurityException {
        List<DynamicTest> cases = new ArrayList<>();
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(DescriptorsTrial::asJar)
                .collect(Collectors.joining(File.pathSeparator));
        for (Scheme scheme : Scheme.BETWEEN_PROCESSES) {
            scheme.options(directory);
            CompletableFuture<String> log = inThread(() -> run(scheme, classPath));
            cases.add(DynamicTest.dynamicTest(
                    scheme.name(),
                    () -> assertThat(log.get(5, TimeUnit.MINUTES)).contains("raise ulimit -n")));
        }
        return cases.stream();
    }

    /** A JVM keeps a jar open, but needs a descriptor for each class that it loads from a directory. */
    private static String asJar(String entry) {
        if (!Files.isDirectory(Path.of(entry))) {
            return entry;
        }
        String jar = directory.resolve(UUID.randomUUID() + ".jar").toString();
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "c0f", jar, "-C", entry, "."))
                .isZero();
        return jar;
    }

    /** Returns what the server logged. */
    private static String run(Scheme scheme, String classPath) throws Exception {
        Path log = directory.resolve(scheme + ".log");
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -n " + LIMIT + " && exec \"$@\"", "sh"));
        command.addAll(SharedMemoryTrial.java(LeakyServer.class, scheme.name(), directory.toString()));
        command.set(command.indexOf(System.getProperty("java.class.path")), classPath);
        Process server = new ProcessBuilder(command).redirectError(log.toFile()).start();
        List<Connection> connections = new ArrayList<>();
        try {
            String address = server.inputReader().readLine();
            List<Leaky> old = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                connections.add(scheme.options(directory).connect(address));
                old.add(connections.get(i).root(Leaky.class));
            }
            for (int round = 0; round < 10; round++) {
                List<SocketChannel> crowd = new ArrayList<>();
                for (int i = 0; i < LIMIT; i++) {
                    crowd.add(SocketChannel.open(socketOf(address)));
                }
                eventually("the server has run out", () -> read(log).contains("Too many open files"));
                use(old);
                for (SocketChannel socket : crowd) {
                    socket.close();
                }
                scheme.options(directory).connect(address).close();

                old.get(0).openAllFiles();
                use(old);
                old.get(0).closeAllFiles();
            }
            use(old);
            connections.add(scheme.options(directory).connect(address));
            use(List.of(connections.get(4).root(Leaky.class)));
            assertThat(old.get(0).sleep(40_000, () -> {})).isEqualTo(40_000);
            return read(log);
        } catch (Exception | AssertionError e) {
            throw new AssertionError(e + "; the server logged:\n" + read(log), e);
        } finally {
            connections.forEach(Connection::close);
            server.destroyForcibly().onExit().join();
        }
    }

    /** Makes the server wait for a reply, for more bytes and for room. */
    private static void use(List<Leaky> clients) {
        for (Leaky client : clients) {
            assertThat(client.apply(value -> value + 1, 1)).isEqualTo(2);
            assertThat(client.upload(new byte[LARGE])).isEqualTo(LARGE);
            assertThat(client.download(LARGE).length).isEqualTo(LARGE);
        }
    }

    private static SocketAddress socketOf(String address) {
        URI uri = URI.create(address);
        return uri.getHost() == null
                ? UnixDomainSocketAddress.of(uri.getPath())
                : new InetSocketAddress(uri.getHost(), uri.getPort());
    }

    private static String read(Path log) {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
