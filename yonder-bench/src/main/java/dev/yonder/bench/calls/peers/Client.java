package dev.yonder.bench.calls.peers;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The calls of the workloads. Each library makes them in its own best way, and some it cannot make. */
public interface Client {
    /** Returns the sum. */
    int add(int a, int b) throws Exception;

    /** Returns the sum without waiting for it. */
    default CompletableFuture<Integer> addAsync(int a, int b) {
        throw new UnsupportedOperationException("no asynchronous calls");
    }

    /** Has the server call back to have {@code value} doubled, and returns that plus one. */
    int callBack(int value) throws Exception;

    /** Gets a new remote object that holds {@code value}, and asks it for that. */
    int newObject(int value) throws Exception;

    /** Fetches {@link Payloads#ITEMS}. */
    List<Item> items() throws Exception;

    /** Fetches {@link Payloads#bytes}. A buffer lets each library hand over its own memory uncopied. */
    ByteBuffer bytes(int length) throws Exception;

    /** Fetches {@link Payloads#floats}. */
    float[] floats(int length) throws Exception;
}
