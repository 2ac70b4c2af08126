package dev.yonder.objects;

import dev.yonder.Peers;
import dev.yonder.ScriptedPeer;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentFormat;
import dev.yonder.wire.Wire;
import dev.yonder.wire.value.Tagged;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes one client's frames to a server and back, and counts the requests among them, whoever makes them. */
final class Relay implements AutoCloseable {
    private static final Dialect DIALECT =
            Dialect.UNIENV.withTags(Tags.ALL, Tagged::new).withMaxDepth(512);

    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final AtomicInteger requests = new AtomicInteger();

    Relay(Server server) throws IOException {
        var unused = Peers.inThread(() -> {
            try (Socket client = listener.accept();
                    Socket upstream = new Socket(
                            InetAddress.getLoopbackAddress(),
                            URI.create(server.address()).getPort())) {
                var unusedToo = Peers.inThread(() -> pass(upstream, client));
                return pass(client, upstream);
            }
        });
    }

    Connection connect() {
        return connect(Yonder.builder());
    }

    Connection connect(YonderBuilder options) {
        return options.documents(DocumentFormat.JSON).connect("tcp://127.0.0.1:" + listener.getLocalPort());
    }

    int roundTrips(Runnable work) {
        int before = requests.get();
        work.run();
        return requests.get() - before;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    /** Ends with an exception, when either side closes. */
    private Socket pass(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        DataInputStream in = new DataInputStream(from.getInputStream());
        while (true) {
            byte[] frame = readUpTo(in, new byte[0], 8);
            frame = readUpTo(
                    in,
                    frame,
                    8
                            + 8
                                    * ByteBuffer.wrap(frame)
                                            .order(ByteOrder.LITTLE_ENDIAN)
                                            .getInt());
            frame = readUpTo(in, frame, (int) Wire.readHeader(frame, DIALECT).frameSize());
            if (new ScriptedPeer.Message((List<?>) Wire.loads(frame, DIALECT)).isRequest()) {
                requests.incrementAndGet();
            }
            to.getOutputStream().write(frame);
        }
    }

    private static byte[] readUpTo(DataInputStream in, byte[] start, int size) throws IOException {
        byte[] longer = Arrays.copyOf(start, size);
        in.readFully(longer, start.length, size - start.length);
        return longer;
    }
}
