package dev.yonder.trials;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** One side of {@link MemoryTrial}, in a JVM with a heap and a collector of its own. It can own or hold objects. */
public class Warehouse implements Store {
    private final List<Object> kept = new ArrayList<>();
    private final AtomicReference<byte[]> scratch = new AtomicReference<>();

    @Override
    public IntSupplier make(int bytes) {
        byte[] contents = new byte[bytes];
        return () -> contents.length;
    }

    @Override
    public IntSupplier makeWithGarbage(int bytes) {
        scratch.set(new byte[bytes]);
        return make(1);
    }

    @Override
    public IntSupplier makeDirect(int bytes) {
        return ByteBuffer.allocateDirect(bytes)::capacity;
    }

    @Override
    public IntSupplier makeAndGrow(int mebibytes) {
        occupy(mebibytes);
        return make(1);
    }

    public long pid() {
        return ProcessHandle.current().pid();
    }

    @Override
    public int weigh(IntSupplier parcel) {
        return parcel.getAsInt();
    }

    @Override
    public void discard(IntSupplier parcel) {}

    public String serve() {
        return Yonder.serve(Peers.ANY_PORT, Store.class, this).address();
    }

    /** Fills the heap with something that is really in use. */
    public void occupy(int mebibytes) {
        for (int i = 0; i < 16 * mebibytes; i++) {
            kept.add(new byte[(1 << 16) - 64]);
        }
    }

    /** Returns the sum of the results' sizes. Each thread fetches {@code count} of them. */
    public long fetchAndDrop(String address, int threads, int count, int bytes) throws Exception {
        Store store = connect(address);
        Callable<Long> fetch = () -> IntStream.range(0, count)
                .mapToLong(i -> store.make(bytes).getAsInt())
                .sum();
        var sums =
                IntStream.range(0, threads).mapToObj(i -> Peers.inThread(fetch)).toList();
        long total = 0;
        for (var sum : sums) {
            total += sum.get();
        }
        return total;
    }

    public void fetchAndKeep(String address, int count, int bytes) {
        Store store = connect(address);
        for (int i = 0; i < count; i++) {
            kept.add(store.make(bytes));
        }
    }

    public void fetchSmall(String address, int count, int garbage) {
        Store store = connect(address);
        for (int i = 0; i < count; i++) {
            store.makeWithGarbage(garbage);
        }
    }

    /** Returns the sum of the sizes that the peer saw. */
    public long pass(String address, int count, int bytes) {
        Store store = connect(address);
        return IntStream.range(0, count)
                .mapToLong(i -> store.weigh(make(bytes)))
                .sum();
    }

    public void passOneWay(String address, int count, int bytes) {
        Store store = Yonder.oneWay(connect(address));
        for (int i = 0; i < count; i++) {
            store.discard(make(bytes));
        }
        Yonder.flush(store);
    }

    /** Under G1 with room to spare, only a request causes one. */
    public long fullCollections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> collector.getName().equals("G1 Old Generation"))
                .findFirst()
                .orElseThrow()
                .getCollectionCount();
    }

    private Store connect(String address) {
        Connection connection = Yonder.connect(address);
        kept.add(connection);
        return connection.root(Store.class);
    }
}
