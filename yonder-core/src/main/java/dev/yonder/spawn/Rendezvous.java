package dev.yonder.spawn;

import dev.yonder.transport.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The socket file on which parent and child meet, in a directory that only their user can enter. */
record Rendezvous(String address) {
    static Rendezvous create() throws IOException {
        Path socket = Files.createTempDirectory("yonder-").toAbsolutePath().resolve("worker");
        return new Rendezvous((Files.isWritable(Path.of("/dev/shm")) ? "shm://" : "unix://") + socket);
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
