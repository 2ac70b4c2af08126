package dev.yonder.link.io;

import static dev.yonder.concurrent.Interleavings.check;
import static dev.yonder.concurrent.Interleavings.race;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ReadTokenRaces {
    private static final class Sleeper extends ReadToken.Candidate {
        volatile boolean wantsToken = true;
        volatile boolean wasWoken;

        @Override
        boolean offerToken() {
            boolean wantsIt = wantsToken;
            wasWoken |= wantsIt;
            return wantsIt;
        }
    }

    @Test
    void onlyOneThreadGetsAReleasedToken() {
        check(() -> {
            ReadToken token = new ReadToken();
            AtomicInteger holders = new AtomicInteger();
            assertFalse(token.release());
            race(
                    () -> holders.addAndGet(token.take() ? 1 : 0),
                    () -> holders.addAndGet(token.takeIfReleased() ? 1 : 0));
            assertEquals(1, holders.get());
        });
    }

    @Test
    void aCandidateThatSawTheTokenHeldIsWokenPastOneThatNoLongerWantsIt() {
        check(() -> {
            ReadToken token = new ReadToken();
            Sleeper served = new Sleeper();
            Sleeper waiting = new Sleeper();
            AtomicBoolean sleeps = new AtomicBoolean();
            token.enqueue(served);
            served.wantsToken = false;
            race(token::release, () -> {
                token.enqueue(waiting);
                sleeps.set(waiting.isQueued && token.isHeld());
            });
            assertTrue(waiting.wasWoken || !sleeps.get());
        });
    }

    /** One that stayed in the queue would later be woken in place of a thread that is really waiting. */
    @Test
    void aCandidateThatWithdrawsIsGoneEvenIfItQueuedAgainDuringARelease() {
        check(() -> {
            ReadToken token = new ReadToken();
            Sleeper candidate = new Sleeper();
            token.enqueue(candidate);
            race(token::release, () -> {
                token.withdraw(candidate);
                token.enqueue(candidate);
            });
            token.withdraw(candidate);
            assertFalse(token.hasCandidates());
        });
    }

    @Test
    void aReleaseThatCrossesTheLastServedWaiterLeavesNoCandidateAsleep() {
        check(() -> {
            ReadToken token = new ReadToken();
            Sleeper waiting = new Sleeper();
            token.enqueue(waiting);
            token.served();

            race(token::release, () -> {
                if (token.resumed() && token.take()) {
                    token.release();
                }
            });

            assertTrue(waiting.wasWoken);
        });
    }
}
