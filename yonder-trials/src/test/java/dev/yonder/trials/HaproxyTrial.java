package dev.yonder.trials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.NotRunException;
import dev.yonder.api.Server;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guide in docs/operations.md, with its own configuration: three servers restart in turn under load. */
class HaproxyTrial {
    private static final String TOKEN = "the token of the rolling restart";
    private static final List<String> SERVERS = List.of("a", "b", "c");
    private static final int CLIENTS = 6;

    private final List<Process> processes = new ArrayList<>();
    private final AtomicLong lastEntry = new AtomicLong();
    private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<Long> neverRan = ConcurrentHashMap.newKeySet();
    private volatile boolean finished;

    @TempDir
    Path directory;

    public interface Ledger {
        void add(long entry) throws InterruptedException;
    }

    /** Takes a port, and the file that all servers append to. */
    static final class LedgerServer {
        private LedgerServer() {}

        public static void main(String[] arguments) throws IOException {
            PrintStream file = new PrintStream(new FileOutputStream(arguments[1], true), true, UTF_8);
            Ledger ledger = entry -> {
                // Long enough for every restart to find calls under way.
                Thread.sleep(2);
                file.print(entry + "\n");
            };
            Server server =
                    Yonder.builder().token(TOKEN).serve("tcp://127.0.0.1:" + arguments[0], Ledger.class, ledger);
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        }
    }

    @AfterEach
    void endAll() {
        finished = true;
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void aRollingRestartLosesNoAcknowledgedCall() throws Exception {
        List<Integer> ports = freePorts();
        startHaproxy(ports);
        List<Process> servers = new ArrayList<>();
        for (int i = 0; i < SERVERS.size(); i++) {
            servers.add(startServer(SERVERS.get(i), ports.get(i + 1)));
        }
        AtomicInteger moves = new AtomicInteger();
        YonderBuilder options = Yonder.builder().token(TOKEN).reconnect(again -> moves.incrementAndGet());
        List<CompletableFuture<Boolean>> clients = new ArrayList<>();
        for (int i = 0; i < CLIENTS; i++) {
            Connection connection = options.connect("tcp://127.0.0.1:" + ports.get(0));
            clients.add(Peers.inThread(() -> keepCalling(connection)));
        }

        for (int i = 0; i < SERVERS.size(); i++) {
            awaitMoreCalls();
            servers.get(i).destroy();
            servers.get(i).waitFor();
            awaitStatus(SERVERS.get(i), ",DOWN,");
            startServer(SERVERS.get(i), ports.get(i + 1));
        }
        awaitMoreCalls();
        finished = true;
        clients.forEach(CompletableFuture::join);

        List<Long> written = Files.readAllLines(directory.resolve("ledger")).stream()
                .map(Long::valueOf)
                .sorted()
                .toList();
        assertThat(written).isEqualTo(acknowledged.stream().sorted().toList());
        assertThat(moves.get()).isGreaterThanOrEqualTo(CLIENTS);
        System.out.printf(
                "%d calls ran once each, %d never ran and said so, and clients moved %d times%n",
                written.size(), neverRan.size(), moves.get());
    }

    /** Any other failure than that of a call which never ran fails the trial. */
    private boolean keepCalling(Connection connection) throws InterruptedException {
        try (connection) {
            Ledger ledger = connection.root(Ledger.class);
            while (!finished) {
                long entry = lastEntry.incrementAndGet();
                try {
                    ledger.add(entry);
                    acknowledged.add(entry);
                } catch (NotRunException e) {
                    neverRan.add(entry);
                }
            }
            return true;
        }
    }

    private void awaitMoreCalls() {
        int goal = acknowledged.size() + 1000;
        Peers.eventually("calls are answered", () -> acknowledged.size() > goal);
    }

    private static List<Integer> freePorts() throws IOException {
        Set<Integer> ports = new HashSet<>();
        while (ports.size() <= SERVERS.size()) {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                ports.add(socket.getLocalPort());
            }
        }
        return List.copyOf(ports);
    }

    private void startHaproxy(List<Integer> ports) throws IOException {
        String guide = Files.readString(Path.of("docs/operations.md"));
        String configuration = Pattern.compile("127\\.0\\.0\\.1:700(\\d)")
                .matcher(guide.split("```haproxy", -1)[1].split("```", -1)[0])
                .replaceAll(address -> "127.0.0.1:" + ports.get(Integer.parseInt(address.group(1))));
        Path file = Files.writeString(
                directory.resolve("haproxy.cfg"),
                "global\n    stats socket " + directory.resolve("stats") + configuration);
        start("/usr/sbin/haproxy", "-db", "-f", file.toString());
    }

    private Process startServer(String name, int port) throws IOException {
        Process server = start(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                LedgerServer.class.getName(),
                String.valueOf(port),
                directory.resolve("ledger").toString());
        awaitStatus(name, ",UP,.*,L7OK,");
        return server;
    }

    private Process start(String... command) throws IOException {
        Process process = new ProcessBuilder(command).inheritIO().start();
        processes.add(process);
        return process;
    }

    private void awaitStatus(String server, String pattern) {
        Peers.eventually(
                server + " is " + pattern,
                () -> status().anyMatch(line -> line.matches("yonder," + server + ",.*" + pattern + ".*")));
    }

    private Stream<String> status() {
        try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(directory.resolve("stats")))) {
            socket.write(UTF_8.encode("show stat\n"));
            return new String(Channels.newInputStream(socket).readAllBytes(), UTF_8).lines();
        } catch (IOException stillStarting) {
            return Stream.empty();
        }
    }
}
