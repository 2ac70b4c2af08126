package dev.yonder.examples;

import dev.yonder.Yonder;
import dev.yonder.api.Server;
import java.io.IOException;

/** Serves an {@link Inventory}, prints its address, and ends when its standard input does. */
public final class InventoryServer {
    private InventoryServer() {}

    public static void main(String[] args) throws IOException {
        try (Server server = Yonder.serve("tcp://127.0.0.1:0", new Inventory())) {
            System.out.println(server.address());
            System.in.readAllBytes();
        }
    }
}
