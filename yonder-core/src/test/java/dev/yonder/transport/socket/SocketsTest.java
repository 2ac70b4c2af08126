package dev.yonder.transport.socket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Warnings;
import dev.yonder.Yonder;
import dev.yonder.api.Server;
import dev.yonder.transport.Address;
import dev.yonder.transport.Echo;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pair;
import dev.yonder.transport.PeerJvm;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.PipeHandshake;
import dev.yonder.transport.TlsOptions;
import dev.yonder.transport.TransportContract;
import dev.yonder.transport.TransportOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Socket files, and the time limit on connecting. */
@EnabledOnOs(OS.LINUX)
class SocketsTest {
    private static final Duration BRIEF = Duration.ofMillis(50);
    private static final String TIMED_OUT = "no answer within connectTimeout (50 ms)";

    @RegisterExtension
    final Peers peers = new Peers();

    private Path file;

    @BeforeEach
    void nameFile(@TempDir Path directory) {
        file = directory.resolve("socket");
    }

    @Test
    void makesOnePrivateFile() throws IOException {
        serve(file);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(file.getParent().toFile().list()).containsExactly("socket");
    }

    @Test
    void replacesAStaleSocketButNoLiveOne() throws IOException {
        bindBare().close();
        Server server = serve(file);
        assertThatThrownBy(() -> serve(file)).hasMessageContaining("another server is listening");
        assertThat(peers.connect(server).isOpen()).isTrue();
    }

    @Test
    void removesNoFileButItsOwn() throws IOException {
        Server server = serve(file);
        Files.delete(file);
        Files.writeString(file, "precious");
        server.close();
        assertThatThrownBy(() -> serve(file)).hasMessageContaining("is not a socket");
        assertThat(file).hasContent("precious");
    }

    @Test
    void namesWhatIsWrongWithAPath() {
        assertThatThrownBy(() -> serve(file.resolve("below"))).hasMessageEndingWith(file + " does not exist");
        assertThatThrownBy(() -> serve(file.resolveSibling("x".repeat(110)))).hasMessageContaining("the limit is 106");
    }

    @Test
    void givesUpOnAFullBacklog() throws IOException {
        List<Pipe> queued = new ArrayList<>();
        TransportOptions options = new TransportOptions(BRIEF, Set.of(), TlsOptions.NONE);
        try (ServerSocketChannel deaf = bindBare()) {
            assertThatThrownBy(() -> {
                        while (true) {
                            queued.add(new UnixTransport().connect(Address.parse("unix://" + file), options));
                        }
                    })
                    .hasMessageContaining(TIMED_OUT);
        } finally {
            queued.forEach(Pipe::close);
        }
    }

    @Test
    void givesUpOnANameLookup() throws IOException {
        CompletableFuture<UnixDomainSocketAddress> lookup = new CompletableFuture<>();
        SocketChannel socket = SocketChannel.open();
        assertThatThrownBy(() -> Connector.connect(socket, lookup::get, BRIEF))
                .isInstanceOf(SocketTimeoutException.class);
        assertThat(socket.isOpen()).isFalse();
        lookup.cancel(false);
    }

    @Test
    void givesUpOnASilentServer() throws IOException {
        try (ServerSocketChannel unix = bindBare();
                ServerSocket tcp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (String address : List.of("shm://" + file, "tls://127.0.0.1:" + tcp.getLocalPort())) {
                assertThatThrownBy(() -> Yonder.builder().connectTimeout(BRIEF).connect(address))
                        .hasMessageContaining(TIMED_OUT);
            }
        }
    }

    @Test
    void acceptsAgainAfterAnError() throws Exception {
        Address address = Address.parse("unix://" + file);
        CompletableFuture<Pipe> accepted = new CompletableFuture<>();
        AtomicBoolean failed = new AtomicBoolean();
        Listener listener = new UnixTransport().listen(address, PeerJvm.options(""), pipe -> {
            if (!failed.getAndSet(true)) {
                throw new OutOfMemoryError("scripted");
            }
            accepted.complete(pipe);
        });
        try (Warnings warnings = new Warnings("dev.yonder");
                SocketChannel first = SocketChannel.open(UnixDomainSocketAddress.of(file));
                SocketChannel second = SocketChannel.open(UnixDomainSocketAddress.of(file))) {
            assertThat(warnings.next()).isEqualTo("Accepting a client failed");
            assertThat(first.read(ByteBuffer.allocate(1))).isEqualTo(-1);
            accepted.get().close();
        } finally {
            listener.close();
        }
    }

    @Test
    void anErrorInAHandshakeFailsThatConnection() throws Exception {
        try (Warnings warnings = new Warnings("dev.yonder");
                Pair pair = new Pair("unix://" + file, "")) {
            Pipe opening = new PipeHandshake(pair.server) {
                @Override
                protected Pipe advance() {
                    throw new NoClassDefFoundError("scripted");
                }
            }.inBackground();
            Pair.write(pair.client, TransportContract.FRAME);
            assertThatThrownBy(() -> Pair.readResting(opening, 1)).hasRootCauseMessage("scripted");
            assertThat(warnings.next()).contains("scripted");
        }
    }

    private ServerSocketChannel bindBare() throws IOException {
        return ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(file), 1);
    }

    private Server serve(Path path) {
        return peers.add(Yonder.serve("unix://" + path, Echo.class, new Echo.Service()));
    }
}
