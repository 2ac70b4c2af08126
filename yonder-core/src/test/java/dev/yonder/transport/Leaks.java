package dev.yonder.transport;

import static dev.yonder.Peers.eventually;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Asks Linux whether a test has left a descriptor or a mapping, and the JVM whether its class has left a thread. */
public final class Leaks implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private List<String> heldBefore = List.of();
    private Set<Thread> threadsBefore = Set.of();

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        // The JDK keeps a socket of its own from the first use of channels on.
        SocketChannel.open().close();
        threadsBefore = Thread.getAllStackTraces().keySet();
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        heldBefore = held();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        try {
            eventually("nothing is left", () -> left().isEmpty());
        } catch (AssertionError e) {
            throw new AssertionError("left behind: " + left(), e);
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        eventually(
                "the library's threads have ended",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("yonder") && !threadsBefore.contains(thread)));
    }

    /** This process's lines in the kernel's list of mappings, for shared rings. */
    public static List<String> mappings() {
        try {
            return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                    .filter(line -> line.contains("yonder-shm"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** This process's ways to the files of rings, which have lost their names. */
    public static List<Path> ringFiles() {
        return Stream.of(new File("/proc/self/fd").listFiles())
                .map(File::toPath)
                .filter(Leaks::isRing)
                .toList();
    }

    private static boolean isRing(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString().contains("yonder-shm");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private List<String> left() {
        List<String> left = held();
        heldBefore.forEach(left::remove);
        return left;
    }

    private static List<String> held() {
        List<String> held = new ArrayList<>(mappings());
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            try {
                String target = Files.readSymbolicLink(descriptor.toPath()).toString();
                if (target.matches("(socket|pipe|anon_inode):.*|.*yonder-shm.*")) {
                    held.add(target);
                }
            } catch (IOException closedMeanwhile) {
                // Then it is not held.
            }
        }
        return held;
    }
}
