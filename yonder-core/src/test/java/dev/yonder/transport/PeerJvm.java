package dev.yonder.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.transport.schemes.Transports;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Another JVM, which ends with this one at the latest. All that it prints, warnings too, comes through {@link #line}. */
public final class PeerJvm implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;

    public PeerJvm(Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        process = builder.start();
        output = process.inputReader(UTF_8);
    }

    public String line() throws IOException {
        return output.readLine();
    }

    /** Returns the next line, which must be an address. */
    public String address() throws IOException {
        String line = line();
        assertThat(line).matches("[a-z]+://.*");
        return line;
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    /** The builder's and the transport's spelling of the same options: TLS with one PEM file, or with "" none. */
    public static YonderBuilder builder(String pem) {
        Path file = Path.of(pem);
        return pem.isEmpty()
                ? Yonder.builder()
                : Yonder.builder().tlsIdentity(file, file).tlsTrust(file);
    }

    public static TransportOptions options(String pem) {
        Path file = Path.of(pem);
        TlsOptions tls = pem.isEmpty()
                ? TlsOptions.NONE
                : TlsOptions.NONE.withIdentity(file, file).withTrusted(file);
        return new TransportOptions(Duration.ofSeconds(30), Set.of(), tls);
    }

    /** Serves an {@link Echo} on one address, and on a second accepts pipes that it never reads. */
    public static final class Serving {
        public static void main(String[] arguments) throws IOException {
            String pem = arguments[0];
            System.out.println(builder(pem)
                    .serveEach(arguments[1], Echo.class, Echo.Service::new)
                    .address());
            Address deaf = Address.parse(arguments[2]);
            System.out.println(Transports.of(deaf)
                    .listen(deaf, options(pem), pipe -> pipe.whenReadable(() -> {}))
                    .address());
            System.in.transferTo(OutputStream.nullOutputStream());
            System.exit(0);
        }

        private Serving() {}
    }

    /** Makes a call, and leaves its connection open. */
    public static final class Forgetful {
        public static void main(String[] arguments) {
            Echo echo = builder(arguments[0]).connect(arguments[1]).root(Echo.class);
            System.out.println(echo.ask(question -> question, "bye"));
        }

        private Forgetful() {}
    }
}
