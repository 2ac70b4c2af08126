package dev.yonder.objects;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.wire.DocumentFormat;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What a real client said in one scene, after hello. */
final class Recording {
    /** Left out, since timers decide when they are sent. */
    private static final Set<Object> UNTIMELY = Set.of("ping", "release", "bye");

    /** {@code heard} counts the requests and replies that the server had sent before this message. */
    record Turn(Object message, int heard) {}

    private final List<Turn> turns = new ArrayList<>();
    private int heard;

    private Recording() {}

    static List<Turn> of(Consumer<Connection> scene, Path server) throws IOException {
        Recording recording = new Recording();
        Path tap = server.resolveSibling("tap");
        try (var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            listener.bind(UnixDomainSocketAddress.of(tap));
            var played = Peers.inThread(() -> {
                try (Connection connection = Yonder.connect("unix://" + tap)) {
                    scene.accept(connection);
                }
                return null;
            });
            try (Line front = new Line(listener.accept());
                    Line back = new Line(SocketChannel.open(UnixDomainSocketAddress.of(server)))) {
                var answers = Peers.inThread(() -> carry(back, front, recording::hear));
                var unused = Peers.inThread(() -> carry(front, back, recording::say));
                answers.exceptionally(end -> null).join();
            }
            played.join();
        } finally {
            Files.delete(tap);
        }
        return recording.finish();
    }

    private static Void carry(Line from, Line to, Consumer<List<?>> listener) throws IOException {
        for (List<?> message; (message = from.next(Duration.ofMinutes(1))) != null; ) {
            listener.accept(message);
            to.send(message, DocumentFormat.JSON);
        }
        return null;
    }

    private synchronized void say(List<?> message) {
        if (!UNTIMELY.contains(message.get(0))) {
            turns.add(new Turn(message, heard));
        }
    }

    private synchronized void hear(List<?> message) {
        heard += Line.isNotice(message) ? 0 : 1;
    }

    private synchronized List<Turn> finish() {
        turns.add(new Turn(List.of("cancel", 3L, 3L), heard));
        turns.add(new Turn(List.of("release", 3L, List.of(1L, 1L)), heard));
        return List.copyOf(turns.subList(1, turns.size()));
    }
}
