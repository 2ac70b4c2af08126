package dev.yonder.cli;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Connection;
import dev.yonder.env.EnvBuilder;
import dev.yonder.env.EnvClient;
import dev.yonder.env.Envs;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where and how the commands that are clients connect. */
final class ClientOptions {
    @Parameters(index = "0", paramLabel = "ADDRESS", description = "The server, such as tcp://127.0.0.1:7000.")
    String address = "";

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "Limit connecting, and each call. By default a call has no limit.")
    @Nullable
    Duration timeout;

    @Mixin
    EndpointOptions endpoint = new EndpointOptions();

    Connection connect() {
        YonderBuilder builder = endpoint.applyTo(Yonder.builder());
        return (timeout == null ? builder : builder.connectTimeout(timeout).callTimeout(timeout)).connect(address);
    }

    EnvClient connectToEnvs() {
        EnvBuilder builder = endpoint.applyTo(Envs.builder());
        return (timeout == null ? builder : builder.connectTimeout(timeout).callTimeout(timeout)).connect(address);
    }
}
