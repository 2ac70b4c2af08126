package dev.yonder.bench.calls;

import dev.yonder.bench.calls.peers.Client;
import dev.yonder.bench.child.Lap;
import dev.yonder.bench.child.Load;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Keeps a number of asynchronous calls in flight: each reply starts the next call. */
final class Window implements Load {
    private final Client client;
    private final int size;

    Window(Client client, int size) {
        this.client = client;
        this.size = size;
    }

    @Override
    public void run(Lap lap) {
        List<CompletableFuture<Integer>> slots =
                Stream.generate(CompletableFuture<Integer>::new).limit(size).toList();
        for (int i = 0; i < size; i++) {
            send(lap, i, slots.get(i));
        }
        slots.forEach(CompletableFuture::join);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The slot carries the outcome.
    private void send(Lap lap, int sequence, CompletableFuture<Integer> slot) {
        long before = System.nanoTime();
        client.addAsync(sequence, 7).whenComplete((sum, failure) -> {
            if (failure != null) {
                slot.completeExceptionally(failure);
                return;
            }
            try {
                Load.check(sum == sequence + 7, "the sum");
                if (record(lap, before)) {
                    send(lap, sequence + size, slot);
                } else {
                    slot.complete(sum);
                }
            } catch (RuntimeException e) {
                slot.completeExceptionally(e);
            }
        });
    }

    private synchronized boolean record(Lap lap, long before) {
        return lap.record(before, System.nanoTime());
    }
}
