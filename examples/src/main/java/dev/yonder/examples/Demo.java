package dev.yonder.examples;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;

/** Uses an {@link Inventory} that lives in a second JVM. */
public final class Demo {
    private static final int FLOATS_IN_16_MIB = 4 << 20;

    private Demo() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Process server = startServer();
        try (Connection connection = Yonder.connect(server.inputReader().readLine())) {
            tour(connection.root(Inventory.class), System.out);
        } finally {
            server.getOutputStream().close();
            server.waitFor();
        }
    }

    /** Nothing in here knows that the inventory is elsewhere. */
    static void tour(Inventory inventory, PrintStream out) {
        long here = ProcessHandle.current().pid();
        out.printf("call       this is process %d; inventory.processId() is %d%n", here, inventory.processId());

        inventory.items().add("bolt");
        inventory.items().add("nut");
        out.printf("live list  added %s here; the inventory counts %d%n", inventory.items(), inventory.count());

        inventory.onTaken(item -> out.printf("callback   our lambda hears that a %s was taken%n", item));
        inventory.take("bolt");

        CompletableFuture<String> order = inventory.order("washer");
        out.print("async      ordered a washer without waiting... ");
        out.println(order.join());

        try {
            inventory.take("anvil");
        } catch (NoSuchElementException e) {
            out.printf("exception  caught %s%n", e);
        }

        long start = System.nanoTime();
        float[] weights = inventory.weights(FLOATS_IN_16_MIB);
        double millis = (System.nanoTime() - start) / 1e6;
        out.printf("array      %,d floats (16 MiB) arrived in %.0f ms%n", weights.length, millis);
    }

    private static Process startServer() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), InventoryServer.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
