package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.objects.Recording.Turn;
import dev.yonder.objects.Scenes.Stage;
import dev.yonder.wire.DocumentFormat;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;

/**
 * Jazzer's target for messages after the handshake. An input chooses one of the {@link Scenes}, and {@link Editor edits}
 * to what a real client said in it. The result is played to a real server, which must answer or close, never meet an
 * error that it did not plan for, hold nothing afterwards, and go on serving a bystander. The scenes of
 * {@link Gadget} are played both to that server and to one that trusts its peers.
 */
public final class MessagesFuzzer implements AutoCloseable {
    private static final int MAX_EDITS = 6;
    private static final long LAST_ID = 987_654_321;
    private static final List<?> HELLO = List.of(
            1,
            "",
            "hello",
            List.of(),
            Map.of("version", 2, "yonder", Map.of("version", 2, "documents", List.of("binary"))));

    /** An edit may leave the server with nothing to say, so this wait is short. */
    private static final Duration FOR_A_TURN = Duration.ofMillis(10);

    private static final Duration FOR_AN_ANSWER = Duration.ofSeconds(30);
    private static final Pattern UNPLANNED =
            Pattern.compile("reading a frame failed|OutOfMemoryError|StackOverflowError|AssertionError");

    private static MessagesFuzzer instance;

    private final Logger logger = Logger.getLogger("dev.yonder");
    private final Thread.UncaughtExceptionHandler formerHandler = Thread.getDefaultUncaughtExceptionHandler();
    private final Queue<Throwable> uncaught = new ConcurrentLinkedQueue<>();
    private final List<Scene> recordings = new ArrayList<>();
    private final Server server;
    private final Server trusting;
    private final Connection bystander;
    private final Connection bystandersEnd;
    private final Stage bystandersStage;
    private final Editor editor;

    private record Scene(List<Turn> turns, Server server, Path socket) {}

    MessagesFuzzer(Path directory) throws IOException {
        logger.setLevel(Level.OFF);
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> uncaught.add(thrown));
        Path socket = directory.resolve("server");
        server = Yonder.builder().serveEach("unix://" + socket, Stage.class, Stage::new);
        bystander = Yonder.connect(server.address());
        bystandersEnd = server.connections().get(0);
        bystandersStage = bystander.root(Stage.class);
        for (Consumer<Stage> scene : Scenes.ALL) {
            List<Turn> turns = Recording.of(connection -> scene.accept(connection.root(Stage.class)), socket);
            recordings.add(new Scene(turns, server, socket));
        }
        Path trustingSocket = directory.resolve("trusting");
        trusting = Yonder.builder()
                .trustPeers()
                .intercept(call -> {
                    Gadget.refuseOtherClasses(call);
                    return null;
                })
                .serveEach("unix://" + trustingSocket, Gadget::standard);
        for (Consumer<Connection> scene : Gadget.SCENES) {
            List<Turn> turns = Recording.of(scene, trustingSocket);
            recordings.add(new Scene(turns, trusting, trustingSocket));
            recordings.add(new Scene(turns, server, socket));
        }
        editor = new Editor(recordings.stream()
                .flatMap(scene -> scene.turns.stream())
                .map(Turn::message)
                .toList());
    }

    /** Writes the seeds to the directory that is given. */
    public static void fuzzerInitialize(String[] corpus) throws IOException {
        Path directory = Files.createTempDirectory("yonder");
        directory.toFile().deleteOnExit();
        instance = new MessagesFuzzer(directory);
        for (int scene = 0; scene < 2 * instance.recordings.size(); scene++) {
            byte[] seed = new byte[1 + Editor.EDIT_SIZE];
            seed[0] = (byte) scene;
            Files.write(Path.of(corpus[0], "seed-" + scene), seed);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 0) {
            instance.play(input);
        }
    }

    public static void fuzzerTearDown() {
        instance.close();
    }

    /** Returns what the server said. */
    List<List<?>> play(byte[] input) throws IOException {
        ByteBuffer choices = ByteBuffer.wrap(input);
        int first = choices.get() & 0xFF;
        Scene scene = recordings.get(first / 2 % recordings.size());
        List<?> messages = scene.turns.stream().map(Turn::message).toList();
        for (int i = 0; i < MAX_EDITS && choices.remaining() >= Editor.EDIT_SIZE; i++) {
            messages = editor.edit(messages, choices);
        }
        Replay replay = new Replay();
        try {
            replay.run(scene, messages, first % 2 == 0 ? DocumentFormat.JSON : DocumentFormat.BINARY);
            assertThat(bystandersStage.echo(first)).isEqualTo(first);
            assertThat(uncaught).isEmpty();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("after " + messages, e);
        }
        return replay.said;
    }

    @Override
    public void close() {
        bystander.close();
        server.close();
        trusting.close();
        Thread.setDefaultUncaughtExceptionHandler(formerHandler);
        logger.setLevel(null);
    }

    private final class Replay {
        final List<List<?>> said = new ArrayList<>();
        private int heard;

        void run(Scene scene, List<?> messages, DocumentFormat format) throws IOException {
            List<Connection> ends;
            try (Line line = new Line(SocketChannel.open(UnixDomainSocketAddress.of(scene.socket)))) {
                line.send(HELLO, DocumentFormat.JSON);
                hear(line, FOR_AN_ANSWER);
                ends = scene.server.connections();
                try {
                    converse(line, scene.turns, messages, format);
                } catch (IOException closed) {
                    hearTheRest(line);
                }
            }
            for (Connection end : ends) {
                Peers.eventually(
                        "the server holds nothing for " + end, () -> end.equals(bystandersEnd) || Peers.isGone(end));
            }
        }

        private void converse(Line line, List<Turn> turns, List<?> messages, DocumentFormat format) throws IOException {
            for (int i = 0; i < turns.size(); i++) {
                while (heard < turns.get(i).heard()) {
                    if (hear(line, FOR_A_TURN) == null) {
                        heard = turns.get(i).heard();
                    }
                }
                line.send(messages.get(i), format);
            }
            line.send(List.of(LAST_ID, 0, "nothing", List.of(), Map.of()), format);
            List<?> answer;
            do {
                answer = hear(line, FOR_AN_ANSWER);
                assertThat(answer).as("the answer to a last request").isNotNull();
            } while (!answer.get(0).equals(LAST_ID));
        }

        private void hearTheRest(Line line) {
            try {
                while (true) {
                    assertThat(hear(line, FOR_AN_ANSWER)).isNotNull();
                }
            } catch (IOException ended) {
                // The server's last words, if any, have been checked.
            }
        }

        private List<?> hear(Line line, Duration patience) throws IOException {
            List<?> message = line.next(patience);
            if (message != null) {
                said.add(message);
                heard += Line.isNotice(message) ? 0 : 1;
                boolean isFailure = message.size() < 5 && message.get(1).equals(1L);
                if (isFailure || message.get(0).equals("bye")) {
                    assertThat(message.get(2).toString()).doesNotContainPattern(UNPLANNED);
                }
            }
            return message;
        }
    }
}
