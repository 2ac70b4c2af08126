package dev.yonder.bench.calls;

import dev.yonder.bench.calls.peers.Client;
import dev.yonder.bench.calls.peers.Library;
import dev.yonder.bench.child.Driver;
import java.net.URI;

/** The calling process. */
final class ClientMain {
    private ClientMain() {}

    /** Takes a library and its server's address. */
    public static void main(String[] arguments) throws Exception {
        Client client = Library.named(arguments[0]).connect(URI.create(arguments[1]));
        Driver.drive(name -> Workload.named(name).load().apply(client));
    }
}
