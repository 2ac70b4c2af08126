package dev.yonder.bench.wide;

import dev.yonder.bench.child.Commands;
import dev.yonder.bench.child.Driver;

/** Either process of the wide suite. Its workloads are named {@code feature:size}. */
final class WideMain {
    private WideMain() {}

    /** Takes {@code serve} or {@code call}, a way, and an address. */
    public static void main(String[] arguments) {
        Way way = Way.valueOf(arguments[1]);
        if (arguments[0].equals("serve")) {
            new Commands().serve(way.serve(arguments[2]));
        } else {
            Driver.drive(workload -> {
                String[] parts = workload.split(":", 2);
                return way.load(arguments[2], Feature.named(parts[0]), Integer.parseInt(parts[1]));
            });
        }
    }
}
