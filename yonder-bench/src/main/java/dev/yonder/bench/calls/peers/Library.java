package dev.yonder.bench.calls.peers;

import java.net.URI;

/** A way of making remote calls. Addresses are written as Yonder's are. */
public interface Library {
    /** Serves until the process ends, and returns the address as bound. */
    String serve(URI address) throws Exception;

    /** Connects to a server of the same library. */
    Client connect(URI address) throws Exception;

    /** Loads one library, and no class of the others. */
    static Library named(String name) {
        return switch (name) {
            case "yonder" -> new YonderLibrary(false);
            case "pooled" -> new YonderLibrary(true);
            case "rmi" -> new RmiLibrary();
            case "dirmi" -> new DirmiLibrary();
            case "grpc" -> new GrpcLibrary();
            default -> throw new IllegalArgumentException("no library is named " + name);
        };
    }
}
