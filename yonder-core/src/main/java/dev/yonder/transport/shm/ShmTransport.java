package dev.yonder.transport.shm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.yonder.concurrent.ThrottledLog;
import dev.yonder.transport.Address;
import dev.yonder.transport.ByteBuffers;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.PipeHandshake;
import dev.yonder.transport.Quietly;
import dev.yonder.transport.Transport;
import dev.yonder.transport.TransportOptions;
import dev.yonder.transport.socket.UnixTransport;
import java.io.File;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code shm:///path}: rings in shared memory, beside a private unix socket at that path.
 *
 * <p>The client names a file, the server creates it and answers with one byte, and the client maps and removes it. Both
 * know the name before the file exists, so whichever survives the other removes it. A client may instead
 * offer memory of its own. If the server gets no memory, the frames go over the socket.
 */
public final class ShmTransport implements Transport {
    /** Starts a file's name, and with it the client's request. The digit is the version of the layout. */
    private static final String PREFIX = "yonder-shm2-";

    private static final int NAME_LENGTH = PREFIX.length() + 16;

    /** Follows the name: a process id and a descriptor of eight hex digits each, or this if the client has no memory. */
    private static final String NO_OFFER = "0".repeat(16);

    private static final byte USE_RINGS = '+';
    private static final byte USE_SOCKET = '=';

    private static final long ORPHAN_AGE = TimeUnit.MINUTES.toMillis(10);

    @Override
    public String scheme() {
        return "shm";
    }

    @Override
    public Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException {
        Path directory = directory(address);
        removeOrphans(directory);
        ThrottledLog noMemory = new ThrottledLog();
        return UnixTransport.listen(
                address,
                options,
                (socket, peer) -> onAccept.accept(new ServerSide(socket, peer, directory, noMemory).inBackground()));
    }

    @Override
    public Pipe connect(Address address, TransportOptions options) throws IOException {
        long id = ThreadLocalRandom.current().nextLong();
        Path file = directory(address).resolve(PREFIX + HexFormat.of().toHexDigits(id));
        try {
            return new ClientSide(UnixTransport.open(address, options), address.toString(), file)
                    .await(options.connectTimeout());
        } finally {
            Quietly.close(() -> Files.deleteIfExists(file));
        }
    }

    private static Path directory(Address address) {
        Path memory = Path.of("/dev/shm");
        return Files.isDirectory(memory)
                ? memory
                : Objects.requireNonNull(address.path().toAbsolutePath().getParent());
    }

    /** An empty file stays if both sides die in the moment between its making and its mapping. */
    private static void removeOrphans(Path directory) {
        File[] files = directory.toFile().listFiles((parent, name) -> isRingFile(name));
        for (File file : Objects.requireNonNullElse(files, new File[0])) {
            if (System.currentTimeMillis() - file.lastModified() > ORPHAN_AGE) {
                Quietly.close(() -> Files.deleteIfExists(file.toPath()));
            }
        }
    }

    private static boolean isRingFile(String name) {
        return name.length() == NAME_LENGTH
                && name.startsWith(PREFIX)
                && name.chars().skip(PREFIX.length()).allMatch(HexFormat::isHexDigit);
    }

    private abstract static class Side extends PipeHandshake {
        private final SocketChannel socket;

        Side(SocketChannel socket, String peer) throws IOException {
            super(UnixTransport.pipe(socket, peer));
            this.socket = socket;
        }

        Pipe pipe(SharedFile mapping, Path file, boolean isClient) {
            wire.rest();
            return new ShmPipe(mapping, file, new WakeupSocket(socket), isClient, wire.peer());
        }
    }

    private static final class ClientSide extends Side {
        private final Path file;
        private boolean asked;

        ClientSide(SocketChannel socket, String peer, Path file) throws IOException {
            super(socket, peer);
            this.file = file;
        }

        @Override
        protected @Nullable Pipe advance() throws IOException {
            if (!asked) {
                asked = true;
                send(ISO_8859_1.encode(file.toFile().getName() + NO_OFFER));
            }
            ByteBuffer answer = wire.readable();
            if (!answer.hasRemaining()) {
                return null;
            }
            byte choice = answer.get();
            if (choice == USE_SOCKET) {
                return wire;
            }
            if (choice != USE_RINGS) {
                throw new ProtocolException("the server does not speak this version of shm://");
            }
            try {
                return pipe(SharedFile.open(file, ShmPipe.FILE_SIZE), file, true);
            } catch (NoSuchFileException | AccessDeniedException e) {
                throw new IOException(
                        "the server's " + file + " cannot be opened here; run both as one user with one "
                                + file.getParent() + ", or use unix://",
                        e);
            }
        }
    }

    private static final class ServerSide extends Side {
        private final Path directory;
        private final ThrottledLog noMemory;
        private final ByteBuffer name = ByteBuffer.allocate(NAME_LENGTH);
        private final ByteBuffer offer = ByteBuffer.allocate(NO_OFFER.length());

        ServerSide(SocketChannel socket, String peer, Path directory, ThrottledLog noMemory) throws IOException {
            super(socket, peer);
            this.directory = directory;
            this.noMemory = noMemory;
        }

        @Override
        protected @Nullable Pipe advance() throws IOException {
            ByteBuffer request = wire.readable();
            ByteBuffers.move(request, name);
            ByteBuffers.move(request, offer);
            if (!name.hasRemaining() && !isRingFile(text(name))) {
                throw new ProtocolException("the client does not speak this version of shm://");
            }
            if (offer.hasRemaining()) {
                return null;
            }
            Path file = directory.resolve(text(name));
            SharedFile mapping;
            try {
                mapping = map(file, text(offer));
            } catch (IOException e) {
                noMemory.log(() -> "There is no shared memory for " + wire.peer()
                        + ", which goes on over the slower socket: " + e);
                send(ByteBuffer.wrap(new byte[] {USE_SOCKET}));
                return wire;
            }
            try {
                send(ByteBuffer.wrap(new byte[] {USE_RINGS}));
                return pipe(mapping, file, false);
            } catch (IOException | RuntimeException | Error e) {
                mapping.release();
                Files.deleteIfExists(file);
                throw e;
            }
        }

        private SharedFile map(Path file, String offered) throws IOException {
            if (offered.equals(NO_OFFER)) {
                return ShmPipe.createFile(file);
            }
            if (!offered.chars().allMatch(HexFormat::isHexDigit)) {
                throw new ProtocolException("the client's offer of memory is not hexadecimal");
            }
            int process = HexFormat.fromHexDigits(offered, 0, 8);
            int descriptor = HexFormat.fromHexDigits(offered, 8, 16);
            return SharedFile.openMemfd(
                    Path.of("/proc/" + process + "/fd/" + descriptor), text(name), ShmPipe.FILE_SIZE);
        }

        private static String text(ByteBuffer full) {
            return ISO_8859_1.decode(full.duplicate().flip()).toString();
        }
    }
}
