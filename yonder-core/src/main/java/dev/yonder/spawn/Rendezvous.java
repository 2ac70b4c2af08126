package dev.yonder.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.transport.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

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
                // createTempDirectory would delay the child by setting up SecureRandom. This too fails on a taken name.
                String name = Long.toUnsignedString(ThreadLocalRandom.current().nextLong());
                return Files.createDirectory(parent.resolve("yonder-".concat(name)), ownerOnly(parent));
            } catch (IOException e) {
                problems.add(e.toString());
            }
        }
        throw new IOException("there is no place for its socket " + problems
                + "; set java.io.tmpdir to a writable directory whose path has at most " + MAX_PARENT_BYTES + " bytes");
    }

    private static FileAttribute<?>[] ownerOnly(Path parent) {
        return parent.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
                }
                : new FileAttribute<?>[0];
    }

    /** The file of the JVM's options. */
    Path arguments() {
        return beside(".args");
    }

    /** The jar of those classes that the parent has only in memory. */
    Path classes() {
        return beside(".classes");
    }

    /** The jar that starts the agent. */
    Path agent() {
        return beside(".agent");
    }

    /** Removes what only the start needs, and the directory if that is then empty. Either end may, and more than once. */
    void remove() {
        if (isFile()) {
            Path socket = beside("");
            try {
                if (!Files.isRegularFile(socket) && !Files.isDirectory(socket)) {
                    Files.deleteIfExists(socket);
                    Files.deleteIfExists(arguments());
                    agent().toFile().delete();
                    Files.deleteIfExists(socket.getParent());
                }
            } catch (IOException notOursAlone) {
                // A directory with other files in it stays.
            }
        }
    }

    /** Removes the classes too, once the child needs them no more. */
    void removeAll() {
        if (isFile()) {
            classes().toFile().delete();
        }
        remove();
    }

    private boolean isFile() {
        String scheme = Address.parse(address).scheme();
        return scheme.equals("unix") || scheme.equals("shm");
    }

    private Path beside(String suffix) {
        return Path.of(Address.parse(address).path().toAbsolutePath() + suffix);
    }
}
