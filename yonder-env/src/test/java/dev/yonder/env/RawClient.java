package dev.yonder.env;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.Wire;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A UniEnv client over a bare socket, which reads only when it is told to. */
final class RawClient implements AutoCloseable {
    private final Socket socket = new Socket();
    private long id;

    RawClient(EnvServer server) throws IOException {
        URI address = URI.create(server.address());
        socket.setReceiveBufferSize(64 << 10);
        socket.connect(new InetSocketAddress(address.getHost(), address.getPort()));
        socket.setSoTimeout(60_000);
    }

    void write(byte[] frame) throws IOException {
        socket.getOutputStream().write(frame);
    }

    byte[] read() throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        byte[] frame = new byte[8];
        in.readFully(frame);
        ByteBuffer prefix = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
        int buffers = prefix.getInt();
        long rest = prefix.getInt();
        frame = Arrays.copyOf(frame, 8 + 8 * buffers);
        in.readFully(frame, 8, 8 * buffers);
        for (int i = 0; i < buffers; i++) {
            rest += ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN).getLong(8 + 8 * i);
        }
        int header = frame.length;
        frame = Arrays.copyOf(frame, header + (int) rest);
        in.readFully(frame, header, (int) rest);
        return frame;
    }

    List<?> receive() throws IOException {
        return (List<?>) Wire.loads(read());
    }

    /** Returns the result, or the three strings of a failure. */
    Object call(String resource, String method, Map<String, ?> keywords, Object... args) throws IOException {
        write(Wire.dumps(List.of(++id, resource, method, List.of(args), keywords)));
        List<?> reply = receive();
        assertThat(reply.get(0)).isEqualTo(id);
        return reply.get(2);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
