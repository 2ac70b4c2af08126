package dev.yonder.cli;

import dev.yonder.env.EnvServer;
import dev.yonder.env.Envs;
import dev.yonder.examples.CartPole;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "cartpole",
        description = "Host the cart-pole env as 'cartpole', print its address, and serve until stopped.")
final class CartPoleCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ADDRESS", description = "Such as tcp://127.0.0.1:7000, unix:///path or ws://127.0.0.1:0.")
    String address = "";

    @Override
    public Integer call() throws InterruptedException {
        // Frames are drawn in memory, which must not depend on a display.
        System.setProperty("java.awt.headless", "true");
        EnvServer server;
        try {
            server = Envs.serve(address, "cartpole", new CartPole());
        } catch (IllegalArgumentException | UncheckedIOException e) {
            System.err.println(e.getMessage());
            return ExitCode.SOFTWARE;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        System.out.println(server.address());
        Thread.currentThread().join();
        return ExitCode.OK;
    }
}
