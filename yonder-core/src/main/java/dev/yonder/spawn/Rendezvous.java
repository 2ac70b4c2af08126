package dev.yonder.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.transport.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The socket file on which parent and child meet, in a directory that only their user can enter. */
record Rendezvous(String address) {
    /** A socket's path has about 100 bytes, and the names below this directory need the rest. */
    private static final int MAX_PARENT_BYTES = 60;

    static Rendezvous create() throws IOException {
        Path socket = createDirectory().resolve("worker");
        return new Rendezvous((Files.isWritable(Path.of("/dev/shm")) ? "shm://" : "unix://") + socket);
    }

    private static Path createDirectory() throws IOException {
        List<String> problems = new ArrayList<>();
        for (String place : List.of(System.getProperty("java.io.tmpdir"), "/tmp", "/var/tmp", "/dev/shm")) {
            Path parent = Path.of(place).toAbsolutePath();
            int length = parent.toString().getBytes(UTF_8).length;
            if (length > MAX_PARENT_BYTES) {
                problems.add(parent + " has " + length + " bytes");
                continue;
            }
            try {
                return Files.createTempDirectory(parent, "yonder-");
            } catch (IOException e) {
                problems.add(e.toString());
            }
        }
        throw new IOException("there is no place for its socket " + problems
                + "; set java.io.tmpdir to a writable directory whose path has at most " + MAX_PARENT_BYTES + " bytes");
    }

    /** Removes the file, and its directory if that is then empty. Either end may, and more than once. */
    void remove() {
        Address parsed = Address.parse(address);
        if (parsed.scheme().equals("unix") || parsed.scheme().equals("shm")) {
            Path socket = parsed.path().toAbsolutePath();
            try {
                if (!Files.isRegularFile(socket) && !Files.isDirectory(socket)) {
                    Files.deleteIfExists(socket);
                    Files.deleteIfExists(socket.getParent());
                }
            } catch (IOException notOursAlone) {
                // A directory with other files in it stays.
            }
        }
    }
}
