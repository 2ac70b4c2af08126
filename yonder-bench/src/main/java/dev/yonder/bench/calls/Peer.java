package dev.yonder.bench.calls;

import dev.yonder.bench.harness.Child;
import dev.yonder.bench.harness.Contender;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Lab;
import java.util.ArrayList;
import java.util.List;

/** A library on a transport. */
record Peer(String library, String scheme) {
    static final Peer RMI = new Peer("rmi", "tcp");
    static final Peer DIRMI_UNIX = new Peer("dirmi", "unix");

    /** Yonder with {@code Dispatcher.pooled()}, which differs only where several threads call. */
    static final Peer POOLED = new Peer("pooled", "shm");

    static final List<Peer> ALL = List.of(
            new Peer("yonder", "shm"),
            new Peer("yonder", "unix"),
            new Peer("yonder", "tcp"),
            POOLED,
            DIRMI_UNIX,
            new Peer("dirmi", "tcp"),
            new Peer("grpc", "unix"),
            new Peer("grpc", "tcp"),
            RMI);

    String name() {
        return library + "-" + scheme;
    }

    boolean isOurs() {
        return library.equals("yonder") || equals(POOLED);
    }

    boolean isGrpc() {
        return library.equals("grpc");
    }

    Child serve(Lab lab, Jdk jdk) {
        return start(lab, jdk, "server", Lab.STEADY_HEAP, ServerMain.class, lab.address(scheme));
    }

    Contender contender(Lab lab, Jdk jdk) {
        return Contender.pair(
                name(),
                () -> serve(lab, jdk),
                address -> start(lab, jdk, "client", Lab.STEADY_HEAP, ClientMain.class, address));
    }

    Child start(Lab lab, Jdk jdk, String role, List<String> heap, Class<?> main, String address) {
        List<String> flags = new ArrayList<>(heap);
        if (isGrpc() && jdk.feature() >= 24) {
            // Without these, Netty gives up its fastest access to memory.
            flags.addAll(List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        }
        return lab.java(name() + "-" + role, jdk, flags, main, library, address);
    }
}
