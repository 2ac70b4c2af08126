package dev.yonder.transport;

import static dev.yonder.Peers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.yonder.Peers;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.Server;
import dev.yonder.transport.schemes.Transports;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What every transport must do. */
@ExtendWith(Leaks.class)
@EnabledOnOs(OS.LINUX)
public abstract class TransportContract {
    /** Longer than a test may take, so that a lost wake-up cannot pass for a slow one. */
    static final Duration FOREVER = Duration.ofHours(1);

    @RegisterExtension
    protected final Peers peers = new Peers();

    @TempDir
    protected Path directory;

    /** Returns a free address; each name gives another. */
    protected abstract String address(String name);

    /** Returns the PEM file that both ends show and trust, or "". */
    protected String pem() {
        return "";
    }

    @Test
    void carriesCallsOfEverySize() {
        Echo echo = connect(serve()).root(Echo.class);
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            byte[] bytes = bytes(random.nextInt(1 << random.nextInt(19)));
            assertThat(Arrays.mismatch(echo.echo(bytes), bytes)).isEqualTo(-1);
        }
    }

    @Test
    void carriesNestedCallbacks() {
        Echo echo = connect(serve()).root(Echo.class);
        assertThat(echo.ask(outer -> echo.ask(inner -> inner + "?", outer), "who"))
                .isEqualTo("who?!!");
    }

    @Test
    void carriesLargeFramesBothWaysAtOnce() throws Exception {
        Echo echo = connect(serve()).root(Echo.class);
        List<FutureTask<Integer>> calls = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            byte[] bytes = bytes((6 << 20) + i);
            calls.add(start(() -> Arrays.mismatch(echo.echo(echo.echo(bytes)), bytes)));
        }
        for (FutureTask<Integer> call : calls) {
            assertThat(call.get()).isEqualTo(-1);
        }
    }

    @Test
    void outlivesInterrupts() throws Exception {
        Echo echo = connect(serve()).root(Echo.class);
        Thread caller = Thread.currentThread();
        CountDownLatch started = new CountDownLatch(1);
        FutureTask<?> interrupter = start(() -> {
            started.await();
            eventually("the caller sleeps", () -> isAsleep(caller));
            caller.interrupt();
            return null;
        });
        assertThatThrownBy(() -> echo.hang(started::countDown)).isInstanceOf(InterruptedException.class);
        interrupter.get();
        assertThat(echo.echo(bytes(3))).isEqualTo(bytes(3));
    }

    @Test
    void isUsableByAnInterruptedThread() throws Exception {
        try (Pair pair = new Pair(address("pipes"), pem())) {
            Thread.currentThread().interrupt();
            pair.client.writable().put(ByteBuffer.wrap(FRAME));
            assertThat(pair.client.flush()).isTrue();
            assertThat(pair.client.readable().hasRemaining()).isFalse();
            pair.client.awaitReadable(FOREVER.toNanos());
            assertThat(Thread.interrupted()).isTrue();
            assertThat(Pair.read(pair.server, FRAME.length)).isEqualTo(FRAME);
        }
    }

    @Test
    void wakesAnIdleLink() {
        Echo echo = connect(serve()).root(Echo.class);
        for (int i = 0; i < 3; i++) {
            eventually(
                    "no thread reads",
                    () -> Thread.getAllStackTraces().values().stream()
                            .flatMap(Arrays::stream)
                            .noneMatch(frame -> frame.getClassName().equals("dev.yonder.link.io.LinkReader")));
            assertThat(echo.echo(bytes(i))).isEqualTo(bytes(i));
        }
    }

    /** Each side sleeps or rests after every message, so the peer's write races it each time. */
    @Test
    void losesNoWakeUp() throws Exception {
        int rounds = 2000;
        try (Pair pair = new Pair(address("pipes"), pem())) {
            FutureTask<?> mirror = start(() -> {
                for (int i = 0; i < rounds; i++) {
                    Pair.write(pair.server, Pair.readResting(pair.server, FRAME.length));
                }
                return null;
            });
            for (int i = 0; i < rounds; i++) {
                Pair.write(pair.client, FRAME);
                assertThat(Pair.read(pair.client, FRAME.length)).isEqualTo(FRAME);
            }
            mirror.get();
        }
    }

    /** Both ends wait for room and for bytes at once. */
    @Test
    void losesNoWakeUpWhenFull() throws Exception {
        byte[] frame = frame(12 << 20);
        try (Pair pair = new Pair(address("pipes"), pem())) {
            List<FutureTask<?>> writers = new ArrayList<>();
            for (Pipe end : List.of(pair.client, pair.server)) {
                writers.add(start(() -> {
                    Pair.write(end, frame);
                    return null;
                }));
            }
            FutureTask<byte[]> atServer = start(() -> Pair.readResting(pair.server, frame.length));
            assertThat(Arrays.mismatch(Pair.read(pair.client, frame.length), frame))
                    .isEqualTo(-1);
            assertThat(Arrays.mismatch(atServer.get(), frame)).isEqualTo(-1);
            for (FutureTask<?> writer : writers) {
                writer.get();
            }
        }
    }

    @Test
    void deliversWhatWasSentBeforeTheEnd() throws Exception {
        try (Pair pair = new Pair(address("pipes"), pem())) {
            Pair.write(pair.server, FRAME);
            pair.server.close();
            assertThat(Pair.read(pair.client, FRAME.length)).isEqualTo(FRAME);
            assertThatThrownBy(() -> Pair.read(pair.client, 1)).hasMessage("the peer closed it");
        }
    }

    @Test
    void noticesAKilledPeerWhileRestingCallingOrWaitingForRoom() throws Exception {
        assumeFalse(address("").startsWith("memory"), "no other process can reach it");
        try (PeerJvm peer = new PeerJvm(PeerJvm.Serving.class, pem(), address("echo"), address("deaf"))) {
            String served = peer.address();
            Address deaf = Address.parse(peer.address());
            Connection resting = peers.add(builder().connect(served));
            Echo echo = peers.add(builder().connect(served)).root(Echo.class);
            CountDownLatch started = new CountDownLatch(1);
            FutureTask<?> call = start(() -> {
                echo.hang(started::countDown);
                return null;
            });
            started.await();
            Pipe full = Transports.of(deaf).connect(deaf, PeerJvm.options(pem()));
            Thread writer = Thread.currentThread();
            FutureTask<?> killer = start(() -> {
                eventually("the writer waits for room", () -> isAsleep(writer));
                peer.kill();
                return null;
            });

            assertThatThrownBy(() -> Pair.write(full, frame(32 << 20))).isInstanceOf(IOException.class);
            assertThatThrownBy(call::get).hasCauseInstanceOf(MayHaveRunException.class);
            eventually("the resting connection has ended", () -> !resting.isOpen());
            killer.get();
            full.close();
            full.rest();
        }
    }

    @Test
    void letsAForgetfulClientExitInSilence() throws IOException {
        assumeFalse(address("").startsWith("memory"), "no other process can reach it");
        Server server = serve();
        try (PeerJvm peer = new PeerJvm(PeerJvm.Forgetful.class, pem(), server.address())) {
            assertThat(peer.line()).isEqualTo("bye!");
            assertThat(peer.line()).isNull();
            eventually("the server has noticed", () -> server.connections().isEmpty());
        }
    }

    @Test
    void closesFromEitherEndAndFreesTheAddress() {
        Server server = serve();
        Connection staying = connect(server);
        connect(server).close();
        eventually("one client is left", () -> server.connections().size() == 1);

        server.close();

        eventually("the client has noticed", () -> !staying.isOpen());
        assertThat(directory).isEmptyDirectory();
        assertThatThrownBy(() -> connect(server)).isInstanceOf(NotRunException.class);
    }

    public static final byte[] FRAME = frame(40);

    /** Returns bytes in the shape of a frame, which is all that a transport may look at. */
    protected static byte[] frame(int size) {
        byte[] frame = bytes(size);
        ByteBuffer.wrap(frame).putInt(0).putInt(Integer.reverseBytes(size - Long.BYTES));
        return frame;
    }

    protected static byte[] bytes(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    public static <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private static boolean isAsleep(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().matches("select|park"));
    }

    /** Heartbeats would hide a lost wake-up, or a death that went unnoticed. */
    private YonderBuilder builder() {
        return PeerJvm.builder(pem()).maxSilence(FOREVER);
    }

    private Server serve() {
        return peers.add(builder().serve(address("echo"), Echo.class, new Echo.Service()));
    }

    private Connection connect(Server server) {
        return peers.add(builder().connect(server.address()));
    }
}
