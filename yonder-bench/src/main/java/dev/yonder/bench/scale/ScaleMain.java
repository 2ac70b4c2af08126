package dev.yonder.bench.scale;

import dev.yonder.Yonder;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.Server;
import dev.yonder.bench.child.Commands;
import dev.yonder.bench.child.Load;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Either process of the scale suite. */
final class ScaleMain {
    private ScaleMain() {}

    /** Takes {@code serve} or {@code call}, and an address. */
    public static void main(String[] arguments) {
        String address = arguments[1];
        if (arguments[0].equals("serve")) {
            // Otherwise each connection would keep a partner for the thread that has called on it.
            Server server = Yonder.builder().dispatcher(Dispatcher.pooled()).serve(address, new Depot());
            new Commands()
                    .on("connections", words -> server.connections().size())
                    .on("heap", words -> liveHeap())
                    .serve(server.address());
        } else {
            List<Depot> depots = new ArrayList<>();
            new Commands()
                    .on("connect", words -> connect(address, Integer.parseInt(words.get(0)), depots))
                    .on(
                            "transfer",
                            words -> transfer(
                                    depots.get(0), Transfer.valueOf(words.get(0)), Integer.parseInt(words.get(1))))
                    .serve("ready");
        }
    }

    /** Opens connections, and uses each once. */
    private static int connect(String address, int count, List<Depot> depots) {
        for (int i = 0; i < count; i++) {
            Depot depot = Yonder.connect(address).root(Depot.class);
            Load.check(depot.last(new byte[] {7}) == 7, "the last byte");
            depots.add(depot);
        }
        return depots.size();
    }

    private static int transfer(Depot depot, Transfer transfer, int bytes) {
        int floats = bytes / Float.BYTES;
        float last = switch (transfer) {
            case BYTE_RESULT -> depot.bytes(bytes)[bytes - 1];
            case FLOAT_RESULT -> depot.floats(floats)[floats - 1];
            case BYTE_ARGUMENT -> depot.last(new Depot().bytes(bytes));
        };
        Load.check(last == 1, "the last element");
        return bytes;
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
