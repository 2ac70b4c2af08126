package dev.yonder.link.io;

import static dev.yonder.concurrent.Interleavings.check;
import static dev.yonder.concurrent.Interleavings.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Interleavings;
import dev.yonder.protocol.Ping;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** An asynchronous call reads nothing itself, so however the token changes hands, somebody must be left to read. */
class LinkReaderRaces {
    @BeforeAll
    static void requireThatNoWatchdogHelps() {
        assertTrue(
                Boolean.getBoolean("dev.yonder.withoutReadWatchdog"), "run with -Ddev.yonder.withoutReadWatchdog=true");
    }

    @Test
    void anAsynchronousCallerThatSawTheTokenHeldJustBeforeItsReleaseGetsAReader() {
        check(() -> {
            FakeLink link = new FakeLink();
            race(() -> link.reader.leave(/* returning= */ false), () -> callAsync(link));
            assertEquals(1, link.workers.size());
        });
    }

    @Test
    void anAsynchronousCallerThatCountedOnAWorkerWhichIsJustLeavingGetsAReader() {
        check(() -> {
            FakeLink link = linkWithWorker();
            List<Thread> callers = new ArrayList<>();
            // While the worker runs a request, a caller takes the token, has its reply, and makes another call.
            link.source.messages.add(() -> {
                assertTrue(link.reader.token.take());
                callers.add(Interleavings.start(() -> {
                    link.reader.leave(/* returning= */ false);
                    callAsync(link);
                }));
            });
            link.runWorker();
            Interleavings.join(callers.get(0));
            assertTrue(link.reader.token.isHeld());
        });
    }

    @Test
    void aWaiterThatIsWokenForTheTokenAndGivesUpLeavesAReader() {
        FakeLink link = new FakeLink();
        Waiter waiter = queuedWaiter(link);
        callAsync(link);
        link.reader.leave(/* returning= */ false);
        waiter.stopReading(/* returning= */ false);
        assertThat(link.workers).hasSize(1);
    }

    @Test
    void aWaiterThatIsWokenForTheTokenAndGivesUpWakesTheNext() {
        FakeLink link = new FakeLink();
        Waiter first = queuedWaiter(link);
        Waiter second = queuedWaiter(link);
        link.reader.leave(/* returning= */ false);
        assertThat(second.isQueued).isTrue();
        first.stopReading(/* returning= */ false);
        assertThat(second.isQueued).isFalse();
        assertThat(link.reader.token.isHeld()).isFalse();
    }

    @Test
    void aWorkerReadsOnForAnAsynchronousCallThoughADedicatedThreadOnceAskedForTheToken() {
        FakeLink link = linkWithWorker();
        link.reader.requestToken();
        callAsync(link);
        link.source.messages.add(MessageSource.NO_WORK);
        link.runWorker();
        assertThat(link.reader.token.isHeld()).isTrue();
    }

    @Test
    void theLastServedWaiterToResumeWakesTheOneThatIsLeft() {
        FakeLink link = new FakeLink();
        Waiter first = servedWaiter(link);
        Waiter last = servedWaiter(link);
        Waiter left = queuedWaiter(link);

        link.reader.leave(/* returning= */ false);
        first.stopReading(/* returning= */ false);
        assertThat(left.isQueued).isTrue();
        last.stopReading(/* returning= */ false);

        assertThat(left.isQueued).isFalse();
        assertThat(link.reader.token.isHeld()).isFalse();
    }

    @Test
    void theLastServedWaiterToResumeWritesWhatWasLeftToIt() {
        FakeLink link = new FakeLink();
        Waiter served = servedWaiter(link);
        link.outbox.add(Ping.FRAME);

        queuedWaiter(link);
        assertThat(link.pipe.written()).isEmpty();
        served.stopReading(/* returning= */ false);

        assertThat(link.pipe.written()).isNotEmpty();
    }

    @Test
    void nothingIsLeftToAWaiterThatIsRunningANestedCall() {
        FakeLink link = new FakeLink();
        Waiter busy = queuedWaiter(link);
        busy.stopReading(/* returning= */ true);

        busy.markServed();

        assertThat(link.reader.othersWillFlush()).isFalse();
    }

    @Test
    void aWaiterThatLeftTheTokenToOthersAndGivesUpStillHandsItOn() {
        FakeLink link = new FakeLink();
        Waiter served = queuedWaiter(link);
        link.reader.leave(/* returning= */ true);
        Waiter holder = idleWaiter(link);
        holder.waitOnce(Deadline.afterNanos(0));
        served.markServed();
        holder.waitOnce(Deadline.afterNanos(0));
        assertThat(link.reader.token.isHeld()).isFalse();

        link.source.unattended = () -> true;
        holder.stopReading(/* returning= */ false);

        assertThat(link.workers).hasSize(1);
    }

    private static FakeLink linkWithWorker() {
        FakeLink link = new FakeLink();
        link.reader.watch();
        link.reader.ensureReading();
        return link;
    }

    private static void callAsync(FakeLink link) {
        link.source.unattended = () -> true;
        link.reader.ensureReading();
    }

    private static Waiter servedWaiter(FakeLink link) {
        Waiter waiter = queuedWaiter(link);
        waiter.markServed();
        waiter.wakeServed();
        return waiter;
    }

    private static Waiter queuedWaiter(FakeLink link) {
        Waiter waiter = idleWaiter(link);
        while (!waiter.isQueued) {
            waiter.waitOnce(Deadline.afterNanos(0));
        }
        return waiter;
    }

    private static Waiter idleWaiter(FakeLink link) {
        return new Waiter(link.reader, IoThread.current()) {
            @Override
            protected boolean isDue() {
                return false;
            }

            @Override
            protected long laterWaiters() {
                return 0;
            }
        };
    }
}
