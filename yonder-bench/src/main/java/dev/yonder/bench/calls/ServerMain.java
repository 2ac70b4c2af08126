package dev.yonder.bench.calls;

import dev.yonder.bench.calls.peers.Library;
import dev.yonder.bench.child.Commands;
import java.net.URI;

/** The serving process. */
final class ServerMain {
    private ServerMain() {}

    /** Takes a library and an address. */
    public static void main(String[] arguments) throws Exception {
        new Commands().serve(Library.named(arguments[0]).serve(URI.create(arguments[1])));
    }
}
