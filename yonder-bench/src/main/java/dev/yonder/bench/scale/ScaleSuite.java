package dev.yonder.bench.scale;

import dev.yonder.bench.harness.Child;
import dev.yonder.bench.harness.ChildFailure;
import dev.yonder.bench.harness.Counts;
import dev.yonder.bench.harness.Lab;
import dev.yonder.bench.harness.Linux;
import dev.yonder.bench.harness.Progress;
import dev.yonder.bench.harness.Suite;
import dev.yonder.bench.report.Limit;
import dev.yonder.bench.report.Result;
import dev.yonder.bench.report.Row;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Holds Yonder to its limits on idle connections and on the memory for a huge array. */
public final class ScaleSuite implements Suite {
    private static final int CONNECTIONS = 5000;
    private static final int AT_A_GO = 500;
    private static final int MIB = 1 << 20;
    private static final int ARRAY = 200 * MIB;
    private static final List<String> SCHEMES = List.of("shm", "unix", "tcp");

    @Override
    public List<String> workloads() {
        return List.of("idle", "memory");
    }

    @Override
    public List<String> peers() {
        return SCHEMES.stream().map(ScaleSuite::peer).toList();
    }

    @Override
    public void run(Lab lab, Progress progress) {
        List<String> schemes = SCHEMES.stream()
                .filter(scheme -> lab.settings().wantsPeer(peer(scheme)))
                .toList();
        List<String> workloads =
                workloads().stream().filter(lab.settings()::wantsWorkload).toList();
        progress.expect(schemes.size() * workloads.size());
        for (String workload : workloads) {
            boolean idle = workload.equals("idle");
            String title = idle ? "a server with 5,000 idle connections" : "receiving 200 MiB";
            Row.Heading heading = lab.settings().heading("scale", workload, title);
            for (String scheme : schemes) {
                progress.step(workload + ", " + peer(scheme));
                try {
                    List<Limit> limits = idle
                            ? idle(lab, scheme)
                            : Stream.of(Transfer.values())
                                    .map(transfer -> memory(lab, scheme, transfer))
                                    .toList();
                    progress.keep(new Row(heading, List.of(), List.of(), limits));
                } catch (ChildFailure e) {
                    progress.finish(
                            Row.judged(heading, List.of(Result.failed(peer(scheme), e.getMessage())), List.of()));
                }
                lab.endChildren();
            }
        }
    }

    private static List<Limit> idle(Lab lab, String scheme) {
        Child server = start(lab, scheme, "serve", lab.address(scheme));
        Child client = start(lab, scheme, "call", server.reply());
        client.reply();
        for (int open = 0; open < CONNECTIONS; open += AT_A_GO) {
            client.ask("connect " + AT_A_GO);
        }
        // The JIT compiler is at work for the first few heartbeats. The window then takes in two of each connection.
        boolean quick = lab.settings().quick();
        Duration window = Duration.ofSeconds(quick ? 3 : 24);
        Lab.pause(Duration.ofSeconds(quick ? 1 : 48));
        Counts before = server.cpu();
        Lab.pause(window);
        Counts after = server.cpu();
        String open = server.ask("connections");
        if (Integer.parseInt(open) != CONNECTIONS) {
            throw new ChildFailure("only " + open + " connections stayed open");
        }
        return List.of(
                Limit.of(peer(scheme) + ": CPU", 100.0 * after.since(before) / window.toNanos(), 1, "% of a core"),
                Limit.of(
                        peer(scheme) + ": threads, the JVM's own included",
                        after.byKey().size(),
                        50,
                        ""),
                Limit.of(peer(scheme) + ": live heap", Double.parseDouble(server.ask("heap")) / MIB, 100, " MiB"));
    }

    /** Peak resident memory counts the heap and direct buffers alike. Only a new process has no earlier peak. */
    private static Limit memory(Lab lab, String scheme, Transfer transfer) {
        try (Child server = start(lab, scheme, "serve", lab.address(scheme));
                Child client = start(lab, scheme, "call", server.reply())) {
            Child receiver = transfer == Transfer.BYTE_ARGUMENT ? server : client;
            client.reply();
            client.ask("connect 1");
            client.ask("transfer " + transfer + " " + 1024);
            long before = bytes(receiver, "VmRSS");
            client.ask("transfer " + transfer + " " + ARRAY);
            double extra = (double) (bytes(receiver, "VmHWM") - before) / ARRAY;
            return Limit.of(peer(scheme) + ": extra memory for a " + transfer.title, extra, 1.2, "x its size");
        }
    }

    private static long bytes(Child child, String field) {
        return 1024
                * Long.parseLong(Linux.field(child.pid() + "/status", field)
                        .orElseThrow()
                        .replace(" kB", ""));
    }

    private static Child start(Lab lab, String scheme, String role, String address) {
        return lab.java(
                peer(scheme) + "-" + role, lab.settings().jdk(), List.of("-Xmx1g"), ScaleMain.class, role, address);
    }

    private static String peer(String scheme) {
        return "yonder-" + scheme;
    }
}
