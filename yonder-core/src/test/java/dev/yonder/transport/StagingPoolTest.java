package dev.yonder.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StagingPoolTest {
    @Test
    void manyLongWritesAtOnceShareAFewLargeBuffers() {
        List<ByteBuffer> held =
                Stream.generate(StagingPool::borrowLarge).limit(64).toList();
        held.forEach(StagingPool::giveBack);
        List<ByteBuffer> ordinary =
                Stream.generate(StagingPool::borrow).limit(64).toList();
        ordinary.forEach(StagingPool::giveBack);

        assertThat(held.stream().mapToInt(ByteBuffer::capacity).sum()).isLessThan(10 << 20);
        assertThat(ordinary).extracting(ByteBuffer::capacity).containsOnly(128 << 10);
    }
}
