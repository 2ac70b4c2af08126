package dev.yonder;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.Wire;
import dev.yonder.wire.value.Tagged;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A peer that speaks the protocol by hand, in JSON over a plain socket, so that a test decides the order of all
 * messages. It reads and writes only when told to. Integers arrive as {@code Long}, and tags as {@link Tagged}.
 */
public final class ScriptedPeer implements AutoCloseable {
    public static final long RESULT = 0;
    public static final long FAILURE = 1;
    public static final long NOTICE = 3;

    /** Asks for JSON, and for no heartbeats. */
    public static final Map<String, Object> HELLO = Map.of("version", 2, "yonder", Map.of("version", 2));

    private static final int PATIENCE_MILLIS = 30_000;
    private static final Dialect DIALECT = Dialect.UNIENV.withTags(
            List.of("ref", "home", "long", "record", "array", "same", "thrown", "future", "done", "failed", "nonnull"),
            (tag, value) -> tag.equals("nonnull") ? value : new Tagged(tag, value));

    private final Socket socket;
    private final DataInputStream input;
    private final List<Message> passedOver = new ArrayList<>();
    private CompletableFuture<Connection> client;
    private long lastId;
    private long lastType;

    /** A request {@code [id, target, method, arguments, named, ...]}, or {@code [id or name, kind, value, ...]}. */
    public record Message(List<?> items) {
        public boolean isRequest() {
            return items.size() >= 5;
        }

        public boolean isNotice(String name) {
            return items.get(0).equals(name) && items.get(1).equals(NOTICE);
        }

        public boolean isReplyTo(long id) {
            return !isRequest() && items.get(0).equals(id);
        }

        public long id() {
            return (Long) items.get(0);
        }

        public List<?> arguments() {
            return (List<?>) items.get(3);
        }

        /** What a notice carries, or a reply that must be a result. */
        public Object value() {
            assertThat(items.get(1)).as("the kind of %s", items).isIn(RESULT, NOTICE);
            return items.get(2);
        }

        /** {@code "type: message"} of a reply that must be a failure. */
        public String failure() {
            assertThat(items.get(1)).as("the kind of %s", items).isEqualTo(FAILURE);
            List<?> strings = (List<?>) items.get(2);
            return strings.get(0) + ": " + strings.get(1);
        }
    }

    private interface Io<T> {
        T run() throws IOException;
    }

    private ScriptedPeer(Socket socket) throws IOException {
        this.socket = socket;
        this.input = new DataInputStream(socket.getInputStream());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
    }

    /** A client of {@code server} that has said hello. */
    public static ScriptedPeer clientOf(Server server) {
        ScriptedPeer peer = dial(server);
        assertThat(peer.hello(HELLO).value()).isInstanceOf(Map.class);
        return peer;
    }

    /** A client of {@code server} that has said nothing yet. */
    public static ScriptedPeer dial(Server server) {
        return dial(server.address());
    }

    public static ScriptedPeer dial(String served) {
        URI address = URI.create(served);
        return io(() -> new ScriptedPeer(new Socket(InetAddress.getByName(address.getHost()), address.getPort())));
    }

    /** The server of a real {@link #client}, whose hello it has answered. */
    public static ScriptedPeer serverOf(YonderBuilder options) {
        return serverOf(options, HELLO);
    }

    /** The same, with another answer to hello. */
    public static ScriptedPeer serverOf(YonderBuilder options, Map<String, ?> answer) {
        return io(() -> {
            try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                listener.setSoTimeout(PATIENCE_MILLIS);
                var client = Peers.inThread(() -> options.connect("tcp://127.0.0.1:" + listener.getLocalPort()));
                ScriptedPeer peer = new ScriptedPeer(listener.accept());
                peer.client = client;
                peer.reply(peer.nextRequest(), answer);
                return peer;
            }
        });
    }

    /** The real end of a peer made by {@link #serverOf}. */
    public Connection client() {
        return client.join();
    }

    /** Has the {@link #client} fetch its root, which is object 1 of this peer. */
    public <T> T serveRoot(Class<T> api) {
        CompletableFuture<T> root = Peers.inThread(() -> client().root(api));
        reply(nextRequest(), ref(1, describe(api)));
        return root.join();
    }

    /** Describes an interface, whose methods are numbered in the order of their names. Returns the type's id. */
    public long describe(Class<?> api) {
        List<?> methods = Stream.of(api.getMethods())
                .map(ScriptedPeer::describe)
                .sorted((a, b) ->
                        a.get("name").toString().compareTo(b.get("name").toString()))
                .toList();
        List<String> names = List.of(api.getName());
        Map<String, ?> description = Map.of(
                "name",
                api.getSimpleName(),
                "types",
                names,
                "supertypes",
                names,
                "methods",
                methods,
                "fields",
                List.of());
        notice("type", List.of(++lastType, description));
        return lastType;
    }

    /** A reference to an object of this peer. */
    public static Tagged ref(long id, long type) {
        return new Tagged("ref", List.of(id, type));
    }

    /** A reference to an object of the real end, going back to it. */
    public static Tagged home(long id) {
        return new Tagged("home", id);
    }

    /** The object's id in a reference that the real end sent. */
    public static long idOf(Object reference) {
        Tagged tagged = (Tagged) reference;
        return tagged.value() instanceof List<?> parts ? (Long) parts.get(0) : idOf(tagged.value());
    }

    public Message hello(Map<String, ?> keywords) {
        send(++lastId, "", "hello", List.of(), keywords);
        return replyTo(lastId);
    }

    /** Fetches the server's root, and returns its id. */
    public long root() {
        return idOf(call("", "root"));
    }

    /** Calls a method by name, and returns its result. */
    public Object call(Object target, String method, Object... arguments) {
        return replyTo(request(target, method, arguments)).value();
    }

    /** Sends a request as an asynchronous caller does, and returns its id. */
    public long request(Object target, String method, Object... arguments) {
        send(++lastId, target, method, Arrays.asList(arguments), Map.of());
        return lastId;
    }

    /** Sends a request as a thread that waits for it does, and returns its id. */
    public long blockingRequest(Object target, String method, Object... arguments) {
        send(++lastId, target, method, Arrays.asList(arguments), Map.of(), 0, lastId, 1, 0);
        return lastId;
    }

    /** Sends a request as made while serving the blocking request {@code outer}, and returns its id. */
    public long callback(Message outer, Object target, String method, Object... arguments) {
        long depth = (Long) outer.items().get(7) + 1;
        send(
                ++lastId,
                target,
                method,
                Arrays.asList(arguments),
                Map.of(),
                0,
                outer.items().get(6),
                depth,
                outer.id());
        return lastId;
    }

    public void reply(Message request, Object value) {
        send(request.id(), RESULT, value);
    }

    public void notice(String name, Object value) {
        send(name, NOTICE, value);
    }

    public void send(Object... items) {
        sendBytes(Wire.dumps(Arrays.asList(items), DIALECT));
    }

    public void sendBytes(byte[] bytes) {
        io(() -> {
            socket.getOutputStream().write(bytes);
            return bytes;
        });
    }

    public Message nextRequest() {
        return next(Message::isRequest);
    }

    public Message replyTo(long id) {
        return next(message -> message.isReplyTo(id));
    }

    /** Returns the value of the next notice of that name. */
    public Object nextNotice(String name) {
        return next(message -> message.isNotice(name)).value();
    }

    /** Returns the first message that is {@code wanted}. The others are kept for later. */
    public Message next(Predicate<Message> wanted) {
        for (int i = 0; ; i++) {
            if (i == passedOver.size()) {
                passedOver.add(io(this::read));
            }
            if (wanted.test(passedOver.get(i))) {
                return passedOver.remove(i);
            }
        }
    }

    /** Returns once the real end has read all that was sent so far, with the messages that nobody has asked for. */
    public List<Message> sync() {
        replyTo(request(0, "nothing"));
        return List.copyOf(passedOver);
    }

    /** Whether bytes have arrived that are not yet read. */
    public boolean hasUnread() {
        return io(input::available) > 0;
    }

    /** Discards what arrives until the real end closes the socket. */
    public void awaitEnd() {
        io(() -> {
            try {
                return input.readAllBytes();
            } catch (SocketException reset) {
                return reset;
            }
        });
    }

    /** Closes the socket without a word, which also ends the real end. */
    @Override
    public void close() {
        io(() -> {
            socket.close();
            return socket;
        });
    }

    private Message read() throws IOException {
        byte[] frame = readUpTo(new byte[0], 8);
        int buffers = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN).getInt();
        frame = readUpTo(frame, 8 + 8 * buffers);
        frame = readUpTo(frame, (int) Wire.readHeader(frame, DIALECT).frameSize());
        return new Message((List<?>) Wire.loads(frame, DIALECT));
    }

    private byte[] readUpTo(byte[] start, int size) throws IOException {
        byte[] longer = Arrays.copyOf(start, size);
        input.readFully(longer, start.length, size - start.length);
        return longer;
    }

    private static Map<String, ?> describe(Method method) {
        List<String> parameters =
                Stream.of(method.getParameterTypes()).map(Class::getTypeName).toList();
        String signature = parameters.stream().collect(joining(",", method.getName() + "(", ")"));
        return Map.of(
                "name",
                method.getName(),
                "declaration",
                signature,
                "signatures",
                List.of(signature),
                "parameters",
                parameters);
    }

    private static <T> T io(Io<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
