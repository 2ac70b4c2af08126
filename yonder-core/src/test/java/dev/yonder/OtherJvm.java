package dev.yonder;

import dev.yonder.api.Server;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A server in a JVM of its own, which ends with this one at the latest. */
final class OtherJvm implements AutoCloseable {
    final Process process;

    /** Starts the process, which serves a new {@code service} as {@code api}. */
    <T> OtherJvm(Class<T> api, Class<? extends T> service, String... jvmFlags) throws IOException {
        process = start(List.of(jvmFlags), Main.class, api.getName(), service.getName());
    }

    static Process start(List<String> jvmFlags, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmFlags);
        command.addAll(
                List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    }

    /** Waits until it serves. To be called once. */
    String address() throws IOException {
        return process.inputReader().readLine();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** Its {@code main} returns at once, so that only the server keeps the process up. */
    static final class Main {
        static volatile Server server;

        private Main() {}

        public static void main(String[] names) throws ReflectiveOperationException {
            server = serve(Class.forName(names[0]), Class.forName(names[1]));
            var unused = Peers.inThread(() -> {
                System.in.readAllBytes();
                Runtime.getRuntime().halt(1);
                return null;
            });
            System.out.println(server.address());
        }

        private static <T> Server serve(Class<T> api, Class<?> service) throws ReflectiveOperationException {
            return Yonder.serve(
                    Peers.ANY_PORT,
                    api,
                    api.cast(service.getDeclaredConstructor().newInstance()));
        }
    }
}
