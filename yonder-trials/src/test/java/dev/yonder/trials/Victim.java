package dev.yonder.trials;

import dev.yonder.Peers;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The peer that something happens to. It has a connection for each {@link Stage}, each through a relay of its own, which
 * can hold it at an exact byte. It keeps the default options, so the survivor must notice by itself.
 */
final class Victim implements AutoCloseable {
    enum Stage {
        CALLBACK(Long.MAX_VALUE, Long.MAX_VALUE),
        FUTURES(Long.MAX_VALUE, Long.MAX_VALUE),
        SENDING(1 << 20, Long.MAX_VALUE),
        RECEIVING(Long.MAX_VALUE, 1 << 20),
        HANDSHAKE(20, Long.MAX_VALUE);

        /** The bytes after which the relay holds up what the victim sends, and what it is sent. */
        final long outward;

        final long inward;

        Stage(long outward, long inward) {
            this.outward = outward;
            this.inward = inward;
        }
    }

    private final Scheme scheme;
    private final Path directory;
    private final YonderBuilder options;
    private final Map<Stage, Relay> relays = new EnumMap<>(Stage.class);
    private final Map<Stage, CompletableFuture<Void>> stalls = new EnumMap<>(Stage.class);
    private final List<Runnable> closers = new ArrayList<>();

    Victim(Scheme scheme, Path directory) throws IOException, GeneralSecurityException {
        this.scheme = scheme;
        this.directory = directory;
        this.options = scheme.options(directory).dispatcher(Dispatcher.threaded());
    }

    /** Obeys the lines of its input, and ends with it. */
    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        Victim victim = new Victim(Scheme.valueOf(arguments[0]), Path.of(arguments[1]));
        try (var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
            for (String order; (order = input.readLine()) != null; ) {
                System.out.println(victim.obey(order));
            }
        } catch (IOException | RuntimeException e) {
            System.err.println("The victim failed: " + e);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /** The orders are {@code serve}, {@code connect ADDRESS}, {@code await STAGE} and {@code cut}. */
    String obey(String order) throws IOException {
        String[] words = order.split(" ", 2);
        switch (words[0]) {
            case "serve" -> {
                return serve();
            }
            case "connect" -> connect(words[1]);
            case "await" -> stalls.get(Stage.valueOf(words[1])).join();
            case "cut" -> relays.values().forEach(Relay::goSilent);
            default -> throw new IllegalArgumentException(order);
        }
        return "done";
    }

    @Override
    public void close() {
        relays.values().forEach(Relay::close);
        closers.forEach(Runnable::run);
    }

    /** Returns the address of each stage, and then the server's own. */
    private String serve() throws IOException {
        Server server = options.serve(scheme.freeAddress(directory), Service.class, new Service.Plain());
        closers.add(server::close);
        List<String> addresses = new ArrayList<>();
        for (Stage stage : Stage.values()) {
            addresses.add(relay(stage, server.address(), stage.inward, stage.outward));
        }
        addresses.add(server.address());
        return String.join(" ", addresses);
    }

    /** Introduces itself once for each stage, in order. The handshake starts when the others have been reached. */
    private void connect(String server) throws IOException {
        for (Stage stage : Stage.values()) {
            String address = relay(stage, server, stage.outward, stage.inward);
            if (stage == Stage.HANDSHAKE) {
                var unused = Peers.inThread(() -> {
                    stalls.get(Stage.RECEIVING).join();
                    return options.connect(address);
                });
            } else {
                var connection = options.connect(address);
                closers.add(connection::close);
                connection.root(Service.class).meet(new Service.Plain());
            }
        }
    }

    private String relay(Stage stage, String server, long toServer, long toClient) throws IOException {
        stalls.put(stage, new CompletableFuture<>());
        relays.put(stage, new Relay(scheme, directory, server, valve(stage, toServer), valve(stage, toClient)));
        return relays.get(stage).address();
    }

    private Relay.Valve valve(Stage stage, long limit) {
        return (passed, waiting) -> {
            if (passed < limit) {
                return limit - passed;
            }
            stalls.get(stage).complete(null);
            return relays.get(stage).stall();
        };
    }
}
