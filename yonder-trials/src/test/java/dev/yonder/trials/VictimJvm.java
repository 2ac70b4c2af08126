package dev.yonder.trials;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/** A {@link Victim} in a process of its own. */
final class VictimJvm implements AutoCloseable {
    private final Process process;

    VictimJvm(Scheme scheme, Path directory) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Victim.class.getName(),
                        scheme.name(),
                        directory.toString())
                .redirectError(Redirect.INHERIT)
                .start();
    }

    String obey(String order) throws IOException {
        process.outputWriter().append(order).append('\n').flush();
        String answer = process.inputReader().readLine();
        assertThat(answer).as("the victim's answer to %s", order).isNotNull();
        return answer;
    }

    /** Has it serve, and returns an address with no relay in the way. */
    String serveDirectly() throws IOException {
        String addresses = obey("serve");
        return addresses.substring(addresses.lastIndexOf(' ') + 1);
    }

    void signal(String name) throws IOException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .inheritIO()
                .start();
        assertThat(kill.onExit().join().exitValue()).isZero();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
