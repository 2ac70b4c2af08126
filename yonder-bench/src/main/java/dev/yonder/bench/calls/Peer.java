package dev.yonder.bench.calls;

import dev.yonder.bench.harness.Child;
import dev.yonder.bench.harness.Contender;
import dev.yonder.bench.harness.Jdk;
import dev.yonder.bench.harness.Lab;
import java.util.List;

/** A library on a transport. */
record Peer(String library, String scheme) {
    static final Peer RMI = new Peer("rmi", "tcp");
    static final Peer DIRMI_UNIX = new Peer("dirmi", "unix");

    static final List<Peer> ALL = List.of(
            new Peer("yonder", "shm"),
            new Peer("yonder", "unix"),
            new Peer("yonder", "tcp"),
            DIRMI_UNIX,
            new Peer("dirmi", "tcp"),
            new Peer("grpc", "unix"),
            new Peer("grpc", "tcp"),
            RMI);

    String name() {
        return library + "-" + scheme;
    }

    boolean isOurs() {
        return library.equals("yonder");
    }

    Child serve(Lab lab, Jdk jdk) {
        return lab.java(name() + "-server", jdk, ServerMain.class, library, lab.address(scheme));
    }

    Contender contender(Lab lab, Jdk jdk) {
        return Contender.pair(
                name(),
                () -> serve(lab, jdk),
                address -> lab.java(name() + "-client", jdk, ClientMain.class, library, address));
    }
}
