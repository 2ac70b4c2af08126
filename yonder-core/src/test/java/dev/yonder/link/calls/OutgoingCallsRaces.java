package dev.yonder.link.calls;

import static dev.yonder.Peers.eventually;
import static dev.yonder.concurrent.Interleavings.check;
import static dev.yonder.concurrent.Interleavings.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.yonder.api.NotRunException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Interleavings;
import dev.yonder.link.io.FakeLink;
import dev.yonder.link.io.Traffic;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.NegotiatedSettings;
import dev.yonder.protocol.Reply;
import dev.yonder.protocol.Request;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.Wire;
import java.io.IOException;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OutgoingCallsRaces {
    private static final Request REQUEST = new Request("resource", "method", List.of(), Map.of());
    private static final Reply REPLY = new Reply("result", null, null);

    private static final AsyncCall.Receiver UNUSED = new AsyncCall.Receiver() {
        @Override
        public void onReply(Reply reply) {}

        @Override
        public void onFailure(YonderException reason) {}
    };

    @Test
    void aReplyThatCrossesACancellationEndsTheCallOnce() {
        check(() -> {
            OutgoingCalls calls = callsOn(new FakeLink());
            AsyncCall call = calls.callAsync(REQUEST, Deadline.NEVER, UNUSED);
            AtomicInteger endings = new AtomicInteger();
            race(
                    () -> endings.addAndGet(calls.onReply(call.id(), REPLY, null) != null ? 1 : 0),
                    () -> endings.addAndGet(calls.abandon(call) ? 1 : 0));
            assertEquals(1, endings.get());
            assertFalse(calls.hasUnattended());
            calls.post(REQUEST, Messages.ANY_THREAD, UNUSED);
            assertTrue(calls.hasUnattended());
        });
    }

    @Test
    void aCallThatPassedEveryCheckBeforeTheLinkEndedIsNotLeftWaiting() {
        FakeLink link = new FakeLink();
        OutgoingCalls calls = callsOn(link);
        // Encoding reads the arguments just before the call enters the table.
        List<String> args = new AbstractList<>() {
            @Override
            public String get(int index) {
                link.lost(new IOException("cut"));
                calls.failAll(/* neverRan= */ false);
                return "argument";
            }

            @Override
            public int size() {
                return 1;
            }
        };
        assertThatThrownBy(() ->
                        calls.post(new Request("resource", "method", args, Map.of()), Messages.ANY_THREAD, UNUSED))
                .isInstanceOf(NotRunException.class);
        assertThat(calls.size()).isZero();
        assertThat(calls.hasUnattended()).isFalse();
    }

    @Test
    void aLateReplyThatCrossesTheNotingOfAnAbandonedCallClearsIt() {
        OutgoingCalls calls = callsOn(new FakeLink());
        long stack = CallStacks.newId();
        BlockingCall call = nestedCall(calls, stack);
        Thread reader = new Thread(() -> AbandonedCalls.answered(calls.sender, call.id()));
        assertTrue(AbandonedCalls.add(call, () -> {
            reader.start();
            eventually("the reply has got as far as it can", () -> reader.getState() != Thread.State.RUNNABLE);
            return true;
        }));
        Interleavings.join(reader);
        assertThat(AbandonedCalls.isInsideOne(request(calls, stack, 3))).isFalse();
    }

    @Test
    void anAbandonedCallSurroundsDeeperRequestsUntilItsReplyComes() {
        OutgoingCalls calls = callsOn(new FakeLink());
        long stack = CallStacks.newId();
        BlockingCall call = nestedCall(calls, stack);
        assertTrue(AbandonedCalls.add(call, () -> true));
        assertThat(AbandonedCalls.isInsideOne(request(calls, stack, 2))).isFalse();
        assertThat(AbandonedCalls.isInsideOne(request(calls, stack, 3))).isTrue();

        AbandonedCalls.answered(calls.sender, call.id());
        assertThat(AbandonedCalls.isInsideOne(request(calls, stack, 3))).isFalse();
    }

    private static OutgoingCalls callsOn(FakeLink link) {
        Sender sender = new Sender(link.outbox, link.reader, link, link);
        sender.agree(new NegotiatedSettings(true, true, false, false, false, false, Dialect.UNIENV, 0));
        return new OutgoingCalls(sender);
    }

    /** A call at depth 2, made while serving the first of {@code stack}. */
    private static BlockingCall nestedCall(OutgoingCalls calls, long stack) {
        ThreadContext context = ThreadContext.current();
        context.serving = request(calls, stack, 1);
        BlockingCall call = new BlockingCall(calls, 1, Deadline.NEVER, context);
        context.serving = null;
        return call;
    }

    private static IncomingCall request(OutgoingCalls calls, long stack, int depth) {
        Quota quota = new Quota(Long.MAX_VALUE, () -> 1);
        IncomingCalls incoming =
                new IncomingCalls(calls.sender, calls, new IncomingCalls.Limits(10, 10, quota, quota), new Traffic());
        Object message = Wire.loads(
                Wire.dumps(Messages.request(1, REQUEST, Messages.ANY_THREAD, stack, depth, 0, Deadline.NEVER)));
        return new IncomingCall(incoming, (List<?>) Objects.requireNonNull(message), /* isCallback= */ false);
    }
}
