package dev.yonder.dispatch;

import static dev.yonder.Peers.eventually;
import static dev.yonder.concurrent.Interleavings.check;
import static dev.yonder.concurrent.Interleavings.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.yonder.Warnings;
import dev.yonder.link.io.Work;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class GuardRaces {
    private static class Call implements Guard.Entry {
        final AtomicBoolean congested;
        final Runnable body;
        volatile boolean cancelled;

        /** Calls with the same {@code congested} flag came on the same link. */
        Call(AtomicBoolean congested, Runnable body) {
            this.congested = congested;
            this.body = body;
        }

        Call(Runnable body) {
            this(new AtomicBoolean(), body);
        }

        @Override
        public boolean isObsolete() {
            return cancelled;
        }

        @Override
        public boolean isBrief() {
            return true;
        }

        @Override
        public Object link() {
            return congested;
        }

        @Override
        public boolean isLinkCongested() {
            return congested.get();
        }

        @Override
        public boolean hasOwnThread() {
            return false;
        }

        @Override
        public void postToOwnThread(Runnable work) {
            throw new AssertionError("it has no thread of its own");
        }
    }

    /** A call whose own thread waits for it, as a partner does. */
    private final class Waiting extends Call {
        private final boolean isBrief;
        volatile boolean isInvited;

        Waiting(String name, boolean isBrief) {
            super(() -> ran.add(name));
            this.isBrief = isBrief;
        }

        @Override
        public boolean isBrief() {
            return isBrief;
        }

        @Override
        public boolean hasOwnThread() {
            return true;
        }

        @Override
        public boolean entersByItself() {
            return true;
        }

        @Override
        public void postToOwnThread(Runnable work) {
            isInvited = true;
        }
    }

    private final Queue<String> ran = new ConcurrentLinkedQueue<>();

    @Test
    void callsFromTwoLinksAllRunAndNeverTogether() {
        check(() -> {
            Guard<Call> guard = guard(1);
            AtomicInteger inside = new AtomicInteger();
            AtomicInteger ranAlone = new AtomicInteger();
            Runnable body = () -> {
                if (inside.incrementAndGet() == 1) {
                    ranAlone.incrementAndGet();
                }
                inside.decrementAndGet();
            };
            race(() -> serve(guard, new Call(body)), () -> serve(guard, new Call(body)));
            assertEquals(2, ranAlone.get());
        });
    }

    @Test
    void callsBeyondItsWidthWaitInOrderUnlessTheyAreCancelled() {
        Guard<Call> guard = guard(2);
        Work first = Objects.requireNonNull(guard.admit(call("first")));
        assertThat(guard.admit(call("never ends"))).isNotNull();
        Call cancelled = call("cancelled");
        for (Call waiting : List.of(call("second"), cancelled, call("third"))) {
            assertThat(guard.admit(waiting)).isNull();
        }
        cancelled.cancelled = true;
        guard.purge();
        first.run();
        eventually("the queue is empty", () -> ran.contains("third"));
        assertThat(ran).containsExactly("first", "second", "third");
    }

    @Test
    void aGuardWhoseCallThrowsAnErrorOpensAgain() {
        Guard<Call> guard = guard(1);
        try (Warnings warnings = new Warnings("dev.yonder")) {
            serve(guard, new Call(() -> {
                serve(guard, call("behind"));
                throw new NoClassDefFoundError();
            }));
            assertThat(warnings.next()).isEqualTo("Running a call failed");
        }
        serve(guard, call("later"));
        eventually("both have run", () -> ran.size() == 2);
        assertThat(ran).containsExactly("behind", "later");
    }

    @Test
    void aCongestedLinksCallsLetOthersPassAndRunInOrderOnceItClears() {
        Guard<Call> guard = guard(1);
        AtomicBoolean congested = new AtomicBoolean(true);
        serve(guard, new Call(congested, () -> ran.add("first")));
        serve(guard, new Call(congested, () -> ran.add("second")));
        serve(guard, call("other link"));
        assertThat(ran).containsExactly("other link");

        congested.set(false);
        eventually("all have run", () -> ran.size() == 3);
        assertThat(ran).containsExactly("other link", "first", "second");
    }

    @Test
    void onlyABriefCallPassesOneWhoseThreadIsBeingWoken() {
        Guard<Call> guard = guard(1);
        Waiting woken = new Waiting("woken", false);
        serve(guard, new Call(() -> guard.enqueue(woken)));
        assertThat(woken.isInvited).isTrue();

        assertThat(guard.tryRun(new Waiting("long", false))).isFalse();
        assertThat(guard.tryRun(new Waiting("brief", true))).isTrue();
        assertThat(guard.tryRunInvited(woken)).isTrue();

        assertThat(ran).containsExactly("brief", "woken");
    }

    @Test
    void aCallThatWithdrawsPassesItsInvitationOn() {
        Guard<Call> guard = guard(1);
        Waiting first = new Waiting("first", true);
        Waiting second = new Waiting("second", true);
        guard.enqueue(first);
        guard.enqueue(second);
        assertThat(second.isInvited).isFalse();

        guard.withdraw(first);

        assertThat(guard.tryRunInvited(second)).isTrue();
    }

    @Test
    void aCallThatWakesToFindItselfPassedIsInvitedAgain() {
        check(() -> {
            Guard<Call> guard = guard(1);
            Waiting woken = new Waiting("woken", true);
            AtomicBoolean hasRun = new AtomicBoolean();
            guard.enqueue(woken);

            race(() -> guard.tryRun(new Waiting("brief", true)), () -> {
                woken.isInvited = false;
                hasRun.set(guard.tryRunInvited(woken));
            });

            assertTrue(hasRun.get() || (woken.isInvited && guard.tryRunInvited(woken)));
        });
    }

    private Call call(String name) {
        return new Call(() -> ran.add(name));
    }

    private static Guard<Call> guard(int width) {
        return new Guard<>(width, call -> call.body.run());
    }

    private static void serve(Guard<Call> guard, Call call) {
        Work turn = guard.admit(call);
        if (turn != null) {
            turn.run();
        }
    }
}
