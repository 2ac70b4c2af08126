package dev.yonder.bench.batching;

import dev.yonder.bench.child.Commands;
import dev.yonder.bench.child.Driver;
import dev.yonder.bench.child.Load;
import java.io.IOException;

/** Either process of the batching suite. */
final class BatchingMain {
    static final String ONE_WAY = "one-way";
    static final String CHAIN = "chain";
    static final int BURST = 10_000;

    private BatchingMain() {}

    /** Takes {@code serve} or {@code call}, a library, and an address. */
    public static void main(String[] arguments) throws IOException {
        boolean ours = arguments[1].equals("yonder");
        String address = arguments[2];
        if (arguments[0].equals("serve")) {
            new Commands().serve(ours ? YonderBatcher.serve(address) : DirmiBatcher.serve(address));
        } else {
            Batcher batcher = ours ? new YonderBatcher(address) : new DirmiBatcher(address);
            Driver.drive(workload -> workload.equals(ONE_WAY) ? oneWay(batcher) : chain(batcher));
        }
    }

    private static Load oneWay(Batcher batcher) {
        Digest expected = new Digest();
        return lap -> lap.repeat(BURST, (n, thorough) -> {
            for (int i = 0; i < BURST; i++) {
                batcher.post(n + i);
                expected.add(n + i);
            }
            Load.check(batcher.takeDigest() == expected.take(), "the digest of the calls");
        });
    }

    private static Load chain(Batcher batcher) {
        return Load.of((n, thorough) -> Load.check(batcher.walk(n) == n + Batcher.STEPS - 2, "the depth"));
    }
}
