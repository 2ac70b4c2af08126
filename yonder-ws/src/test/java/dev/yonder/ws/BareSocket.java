package dev.yonder.ws;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A client that writes its HTTP and its fragments by hand. */
final class BareSocket implements AutoCloseable {
    static final int CONTINUATION = 0;
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;
    static final int PONG = 10;
    static final int FINAL = 0x80;

    private static final byte[] MASK = {11, 22, 33, 44};

    private final Socket socket;
    private final DataInputStream input;

    @SuppressWarnings("ArrayRecordComponent") // Fragments are never compared.
    record Fragment(int kind, byte[] payload) {
        /** A close fragment's status and reason. */
        String farewell() {
            return (int) ByteBuffer.wrap(payload).getChar() + " "
                    + new String(payload, 2, payload.length - 2, ISO_8859_1);
        }
    }

    BareSocket(String address) throws IOException {
        URI uri = URI.create(address);
        socket = new Socket(uri.getHost(), uri.getPort());
        input = new DataInputStream(socket.getInputStream());
    }

    /** Asks for a WebSocket, and returns the head of the response. */
    String upgrade(String... headers) throws IOException {
        return request("GET /any/path HTTP/1.1\r\nUpgrade: websocket\r\nConnection: keep-alive, Upgrade\r\n"
                + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                + String.join("\r\n", headers) + "\r\n\r\n");
    }

    String request(String text) throws IOException {
        write(text.getBytes(ISO_8859_1));
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) input.readUnsignedByte());
        }
        return head.toString();
    }

    void send(int kind, byte[] payload) throws IOException {
        write(fragment(kind, payload.length, payload));
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** Returns a fragment whose header claims {@code length} bytes. */
    static byte[] fragment(int kind, long length, byte[] payload) {
        ByteBuffer bytes = ByteBuffer.allocate(14 + payload.length).put((byte) kind);
        if (length < 0 || length > 0xFFFF) {
            bytes.put((byte) 0xFF).putLong(length);
        } else if (length > 125) {
            bytes.put((byte) 0xFE).putChar((char) length);
        } else {
            bytes.put((byte) (0x80 | length));
        }
        bytes.put(MASK);
        for (int i = 0; i < payload.length; i++) {
            bytes.put((byte) (payload[i] ^ MASK[i % MASK.length]));
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    Fragment receive() throws IOException {
        int kind = input.readUnsignedByte();
        int code = input.readUnsignedByte();
        int length = code == 126 ? input.readUnsignedShort() : code == 127 ? (int) input.readLong() : code;
        return new Fragment(kind, input.readNBytes(length));
    }

    String rest() throws IOException {
        return new String(input.readAllBytes(), ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
