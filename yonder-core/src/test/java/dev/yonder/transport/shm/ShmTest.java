package dev.yonder.transport.shm;

import static dev.yonder.Peers.eventually;
import static dev.yonder.transport.TransportContract.FRAME;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Warnings;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.transport.Address;
import dev.yonder.transport.Echo;
import dev.yonder.transport.Leaks;
import dev.yonder.transport.Pair;
import dev.yonder.transport.PeerJvm;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.schemes.Transports;
import dev.yonder.transport.socket.SharedSelector;
import dev.yonder.wire.Wire;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
@ExtendWith(Leaks.class)
class ShmTest {
    @RegisterExtension
    final Peers peers = new Peers();

    @TempDir
    Path directory;

    @Test
    void keepsNoNameAndFewPagesForSmallTraffic() throws Exception {
        try (Pair pair = new Pair(address(), "")) {
            for (int i = 0; i < 2 * Ring.CAPACITY / FRAME.length; i++) {
                Pair.write(pair.client, FRAME);
                Pair.read(pair.server, FRAME.length);
                assertThat(pair.server.readable().hasRemaining()).isFalse();
            }
            assertThat(Leaks.mappings()).hasSize(2).allMatch(line -> line.endsWith("(deleted)"));
            assertThat(pair.client.writable().position()).isLessThan(16 << 10);
            assertThat(pair.client.flush()).isTrue();
        }
    }

    /** The long run: {@code -Dconnects=10000}. */
    @Test
    void unmapsAtEachClose() {
        Server server = serve();
        for (int i = Integer.getInteger("connects", 300); i > 0; i--) {
            Yonder.connect(server.address()).close();
            eventually("both ends have unmapped", () -> Leaks.mappings().isEmpty());
        }
    }

    @Test
    void keepsWindowsValidAcrossAClose() throws Exception {
        try (Pair pair = new Pair(address(), "")) {
            Pair.write(pair.server, FRAME);
            ByteBuffer bytes = pair.client.readable();
            ByteBuffer room = pair.client.writable();
            pair.client.close();

            assertThat(bytes).isEqualTo(ByteBuffer.wrap(FRAME));
            pair.client.rest();
            room.put(FRAME);
            assertThatThrownBy(pair.client::flush).isInstanceOf(IOException.class);

            assertThat(Leaks.mappings()).hasSize(1);
            assertThatThrownBy(pair.client::readable).isInstanceOf(IOException.class);
            assertThatThrownBy(pair.client::writable).isInstanceOf(IOException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, Ring.CAPACITY + 1, Long.MIN_VALUE, Long.MAX_VALUE})
    void refusesImpossibleIndices(long index) {
        Ring ring = new Ring(ByteBuffer.allocateDirect(Ring.CONTROL_SIZE), ByteBuffer.allocate(Ring.CAPACITY));
        ring.set(Ring.TAIL, index);
        ring.set(Ring.HEAD, index);
        assertThatThrownBy(new RingReader(ring, (from, to) -> {}, () -> {})::readable)
                .hasMessageContaining("an index is " + index);
        assertThatThrownBy(new RingWriter(ring, (from, to) -> {}, (from, to) -> true, () -> {})::loadRoom)
                .hasMessageContaining("an index is " + index);
    }

    @Test
    void ringsOnceForEachSleepAndNeverOtherwise() throws IOException {
        Ring ring = new Ring(ByteBuffer.allocateDirect(Ring.CONTROL_SIZE), ByteBuffer.allocate(Ring.CAPACITY));
        int[] rings = {0};
        RingWriter writer = new RingWriter(ring, (from, to) -> {}, (from, to) -> true, () -> rings[0]++);
        for (long ticket : new long[] {Ring.AWAKE, Ring.AWAKE, 1, 1, Ring.AWAKE, 2, 2}) {
            ring.set(Ring.READER_TICKET, ticket);
            writer.writable().put(FRAME);
            writer.flush();
        }
        assertThat(rings[0]).isEqualTo(2);
    }

    @Test
    void aPulseIsFeltOnceAndIsNoByte() throws Exception {
        try (Pair pair = new Pair(address(), "")) {
            assertThat(pair.server.feelPulse()).isFalse();
            assertThat(List.of(pair.client, pair.server)).allMatch(Pipe::hasPulse);
            pair.client.pulse();

            assertThat(pair.client.feelPulse()).isFalse();
            assertThat(pair.server.feelPulse()).isTrue();
            assertThat(pair.server.feelPulse()).isFalse();
            assertThat(pair.server.readable().hasRemaining()).isFalse();
        }
    }

    @Test
    void pulsesKeepAConnectionOpenUntilTheyStop() throws Exception {
        Server server = peers.add(
                Yonder.builder().maxSilence(Duration.ofSeconds(2)).serve(address(), Echo.class, new Echo.Service()));
        Echo idle = peers.connect(server).root(Echo.class);
        Connection end = peers.serverEnd();
        long heard = end.statistics().incoming().bytes();

        Address address = Address.parse(server.address());
        Pipe frozen = Transports.of(address).connect(address, PeerJvm.options(""));
        try {
            Map<String, ?> terms = Map.of("version", 2, "yonder", Map.of("version", 2));
            Pair.write(frozen, Wire.dumps(List.of(1, "", "hello", List.of(), terms)));
            frozen.pulse();
            String answer = "";
            while (!answer.contains("nothing arrived for maxSilence")) {
                answer += (char) Pair.read(frozen, 1)[0];
            }
        } finally {
            frozen.close();
            frozen.rest();
        }

        // The frozen one came later, so the server's patience with the idle one has been tried for longer.
        assertThat(end.statistics().incoming().bytes()).isEqualTo(heard);
        assertThat(idle.echo(FRAME)).isEqualTo(FRAME);
    }

    @Test
    void theSelectorOutlivesAnError() throws Exception {
        try (Pair pair = new Pair(address(), "")) {
            Semaphore woken = new Semaphore(0);
            pair.server.rest();
            pair.server.whenReadable(woken::release);
            SharedSelector.INSTANCE.soon(() -> {
                throw new LinkageError("scripted");
            });
            SharedSelector.INSTANCE.soon(woken::release);
            woken.acquire();

            Pair.write(pair.client, FRAME);
            woken.acquire();
            assertThat(Pair.read(pair.server, FRAME.length)).isEqualTo(FRAME);
        }
    }

    @Test
    void removesThePrivateFileOfAClientThatDiesWhileConnecting() throws IOException {
        Path file;
        try (BareClient client = new BareClient(serve().address())) {
            file = client.file;
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
        eventually("the file is gone", () -> !Files.exists(file));
    }

    @Test
    void makesNoFileOfAnotherName() throws IOException {
        try (SocketChannel socket = SocketChannel.open(
                UnixDomainSocketAddress.of(Address.parse(serve().address()).path()))) {
            socket.write(US_ASCII.encode("yonder-shm2-not-hexadecimal!"));
            assertThat(socket.read(ByteBuffer.allocate(1))).isEqualTo(-1);
        }
    }

    @Test
    void dropsOnlyTheClientThatShrinksItsFile() throws Exception {
        try (PeerJvm peer = new PeerJvm(PeerJvm.Serving.class, "", address(), address() + "2")) {
            String address = peer.address();
            Echo bystander = peers.add(Yonder.connect(address)).root(Echo.class);
            for (int length : List.of(0, 4096)) {
                try (BareClient client = new BareClient(address);
                        RandomAccessFile file = new RandomAccessFile(client.file.toFile(), "rw")) {
                    file.setLength(length);
                    client.ringUntilDropped();
                }
                assertThat(bystander.echo(FRAME)).isEqualTo(FRAME);
            }
        }
    }

    /** With {@code regrown}, nothing faults, and the lost bytes read as zeros. */
    @ParameterizedTest
    @CsvSource({"0,false", "4096,false", "4100,false", "8192,false", "4096,true"})
    void handsOverNoBytesFromAFileThatShrank(int length, boolean regrown) throws Exception {
        try (Pair pair = new Pair(address(), "")) {
            Pair.write(pair.client, new byte[10_000]);
            ByteBuffer bytes = pair.server.readable();
            ByteBuffer room = pair.server.writable();
            try (RandomAccessFile file =
                    new RandomAccessFile(Leaks.ringFiles().get(0).toFile(), "rw")) {
                file.setLength(length);
                file.setLength(regrown ? ShmPipe.FILE_SIZE : length);
            }
            // The JVM may throw its own error first, or else only after the bytes would have been used.
            assertThatThrownBy(() -> {
                        bytes.get(new byte[10_000]);
                        pair.server.verifyConsumed();
                    })
                    .isInstanceOfAny(IOException.class, InternalError.class);
            assertThatThrownBy(() -> {
                        try {
                            room.put(FRAME);
                        } finally {
                            // Only this ends the writer's hold on the mapping.
                            pair.server.flush();
                        }
                        Pair.read(pair.client, FRAME.length);
                        pair.client.verifyConsumed();
                    })
                    .isInstanceOfAny(IOException.class, InternalError.class);
        }
    }

    @Test
    void goesOnOverTheSocketWhenTheOfferedMemoryIsAnotherFile() throws IOException {
        String request = "yonder-shm2-0123456789abcdef%08x%08x"
                .formatted(ProcessHandle.current().pid(), 1);
        try (Warnings warnings = new Warnings("dev.yonder");
                SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(
                        Address.parse(serve().address()).path()))) {
            socket.write(US_ASCII.encode(request));
            ByteBuffer answer = ByteBuffer.allocate(1);
            socket.read(answer);
            assertThat(answer.get(0)).isEqualTo((byte) '=');
            assertThat(warnings.next()).contains("goes on over the slower socket", "is not the client's memory");
        }
    }

    private String address() {
        return "shm://" + directory.resolve("socket");
    }

    private Server serve() {
        return peers.add(Yonder.serve(address(), Echo.class, new Echo.Service()));
    }

    /** A client that gets as far as the server's answer. */
    private static final class BareClient implements AutoCloseable {
        final Path file = Path.of("/dev/shm/yonder-shm2-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
        final SocketChannel socket;

        BareClient(String address) throws IOException {
            socket = SocketChannel.open(
                    UnixDomainSocketAddress.of(Address.parse(address).path()));
            socket.write(US_ASCII.encode(file.getFileName() + "0".repeat(16)));
            assertThat(socket.read(ByteBuffer.allocate(1))).isOne();
        }

        void ringUntilDropped() {
            assertThatThrownBy(() -> {
                        while (true) {
                            socket.write(ByteBuffer.allocate(1));
                        }
                    })
                    .isInstanceOf(IOException.class);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
