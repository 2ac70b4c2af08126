package dev.yonder.link.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CallTableTest {
    @Test
    void findsEachCallUntilItIsRemovedHoweverManyThereAre() {
        CallTable<Long> table = new CallTable<>(call -> call);
        List<Long> calls = new ArrayList<>(LongStream.range(1, 3000).boxed().toList());
        calls.forEach(call -> table.add(call, call));
        assertThat(table.all().stream().sorted()).isEqualTo(calls);

        Collections.shuffle(calls, new Random(1));
        for (Long call : calls) {
            assertThat(table.find(call)).isSameAs(call);
            assertThat(table.remove(call, call)).isTrue();
            assertThat(table.remove(call, call)).isFalse();
            assertThat(table.find(call)).isNull();
        }
        assertThat(table.all()).isEmpty();
    }
}
