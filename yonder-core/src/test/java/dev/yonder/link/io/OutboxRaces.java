package dev.yonder.link.io;

import static dev.yonder.Peers.eventually;
import static dev.yonder.concurrent.Interleavings.check;
import static dev.yonder.concurrent.Interleavings.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.yonder.concurrent.Deadline;
import dev.yonder.wire.Frame;
import dev.yonder.wire.Wire;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class OutboxRaces {
    private static final Frame ONE = Wire.encode("one");
    private static final Frame TWO = Wire.encode("two");

    @Test
    void framesFromTwoThreadsAreAllWrittenWholeWhicheverIsTheWriter() {
        byte[] oneFirst = bytes(ONE, TWO);
        byte[] twoFirst = bytes(TWO, ONE);
        check(() -> {
            FakeLink link = new FakeLink();
            race(() -> send(link, ONE), () -> send(link, TWO));
            assertTrue(link.outbox.isIdle());
            byte[] written = link.pipe.written();
            assertTrue(Arrays.equals(written, oneFirst) || Arrays.equals(written, twoFirst));
        });
    }

    @Test
    void aWorkerFinishesAFrameThatFilledThePipeAndThenThoseBehindIt() {
        FakeLink link = new FakeLink();
        link.pipe.capacity = 5;
        send(link, ONE);
        send(link, TWO);
        assertThat(link.outbox.isIdle()).isFalse();

        link.pipe.capacity = 1000;
        eventually("all is written", link.outbox::isIdle);
        assertThat(link.pipe.written()).isEqualTo(bytes(ONE, TWO));
    }

    @Test
    void aSenderThatStopsWaitingForRoomMayChangeItsArray() {
        FakeLink link = new FakeLink();
        double[] array = new double[1000];
        Frame frame = Wire.encode(array);
        byte[] original = bytes(frame);
        link.pipe.capacity = 1000;
        link.outbox.send(frame, Deadline.afterNanos(0), Deadline.NEVER);
        Arrays.fill(array, 1);

        link.pipe.capacity = 10_000;
        eventually("all is written", link.outbox::isIdle);
        assertThat(link.pipe.written()).isEqualTo(original);
    }

    @Test
    void nothingFollowsAFailedWrite() {
        FakeLink link = new FakeLink();
        link.pipe.failsNextFlush = true;
        send(link, ONE);
        send(link, TWO);
        eventually("the link ends", link::isClosed);
        assertThat(link.pipe.written()).isEqualTo(bytes(ONE));
        assertThat(link.outbox.isIdle()).isTrue();
    }

    private static void send(FakeLink link, Frame frame) {
        link.outbox.add(frame);
        link.outbox.flush();
    }

    private static byte[] bytes(Frame... frames) {
        ByteBuffer all = ByteBuffer.allocate(
                (int) Arrays.stream(frames).mapToLong(Frame::size).sum());
        for (Frame frame : frames) {
            frame.writeTo(all);
        }
        return all.array();
    }
}
