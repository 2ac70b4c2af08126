package dev.yonder.bench.calls.peers;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Dispatcher;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;

/** Yonder with default options, or else with pooled threads. */
public final class YonderLibrary implements Library {
    private final boolean isPooled;

    public YonderLibrary(boolean isPooled) {
        this.isPooled = isPooled;
    }

    /** The root. */
    public interface Service {
        int add(int a, int b);

        CompletableFuture<Integer> addAsync(int a, int b);

        int callBack(IntUnaryOperator callback, int value);

        Cell cell(int value);

        List<Item> items();

        byte[] bytes(int length);

        float[] floats(int length);
    }

    /** An object that stays on the server. */
    public interface Cell {
        int value();
    }

    @Override
    public String serve(URI address) {
        YonderBuilder options = isPooled ? Yonder.builder().dispatcher(Dispatcher.pooled()) : Yonder.builder();
        return options.serve(address.toString(), Service.class, new Served()).address();
    }

    @Override
    public Client connect(URI address) {
        return new Caller(Yonder.connect(address.toString()).root(Service.class));
    }

    private static final class Served implements Service {
        @Override
        public int add(int a, int b) {
            return a + b;
        }

        @Override
        public CompletableFuture<Integer> addAsync(int a, int b) {
            return CompletableFuture.completedFuture(a + b);
        }

        @Override
        public int callBack(IntUnaryOperator callback, int value) {
            return callback.applyAsInt(value) + 1;
        }

        @Override
        public Cell cell(int value) {
            return () -> value;
        }

        @Override
        public List<Item> items() {
            return Payloads.ITEMS;
        }

        @Override
        public byte[] bytes(int length) {
            return Payloads.bytes(length);
        }

        @Override
        public float[] floats(int length) {
            return Payloads.floats(length);
        }
    }

    private record Caller(Service service) implements Client {
        @Override
        public int add(int a, int b) {
            return service.add(a, b);
        }

        @Override
        public CompletableFuture<Integer> addAsync(int a, int b) {
            return service.addAsync(a, b);
        }

        @Override
        public int callBack(int value) {
            return service.callBack(x -> 2 * x, value);
        }

        @Override
        public int newObject(int value) {
            return service.cell(value).value();
        }

        @Override
        public List<Item> items() {
            return service.items();
        }

        @Override
        public ByteBuffer bytes(int length) {
            return ByteBuffer.wrap(service.bytes(length));
        }

        @Override
        public float[] floats(int length) {
            return service.floats(length);
        }
    }
}
