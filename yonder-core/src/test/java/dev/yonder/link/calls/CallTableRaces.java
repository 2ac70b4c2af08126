package dev.yonder.link.calls;

import static dev.yonder.concurrent.Interleavings.check;
import static dev.yonder.concurrent.Interleavings.race;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CallTableRaces {
    private record Call(long id) {}

    /** The ids share their low bits, so the calls contend for each slot, and the table widens meanwhile. */
    @Test
    void callsThatWantTheSameSlotAreAllKept() {
        check(() -> {
            CallTable<Call> table = new CallTable<>(Call::id);
            Call first = new Call(1);
            Call second = new Call(1025);
            Call third = new Call(2049);
            race(() -> table.add(first.id, first), () -> {
                table.add(second.id, second);
                table.add(third.id, third);
            });
            assertEquals(first, table.find(first.id));
            assertEquals(second, table.find(second.id));
            assertEquals(third, table.find(third.id));
        });
    }

    @Test
    void onlyOneThreadRemovesACall() {
        check(() -> {
            CallTable<Call> table = new CallTable<>(Call::id);
            Call call = new Call(1);
            AtomicInteger removals = new AtomicInteger();
            Runnable remove = () -> removals.addAndGet(table.remove(call.id, call) ? 1 : 0);
            table.add(call.id, call);
            race(remove, remove);
            assertEquals(1, removals.get());
        });
    }
}
