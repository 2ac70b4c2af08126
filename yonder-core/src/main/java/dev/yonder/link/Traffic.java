package dev.yonder.link;

import dev.yonder.api.Statistics;
import java.util.concurrent.atomic.AtomicLong;

/** A link's totals. A call that succeeds pays for no atomic update here. */
public final class Traffic {
    final AtomicLong outgoingErrors = new AtomicLong();
    final AtomicLong incomingErrors = new AtomicLong();

    private final Link link;

    // Only the baton's holder changes these two.
    private final AtomicLong incomingCalls = new AtomicLong();
    private final AtomicLong bytesRead = new AtomicLong();

    Traffic(Link link) {
        this.link = link;
    }

    public Statistics.Totals outgoing() {
        return new Statistics.Totals(link.outgoing.total(), outgoingErrors.get(), link.outbox.writtenBytes());
    }

    public Statistics.Totals incoming() {
        return new Statistics.Totals(incomingCalls.get(), incomingErrors.get(), bytesRead.get());
    }

    void countRequest() {
        incomingCalls.setRelease(incomingCalls.getPlain() + 1);
    }

    void countRead(int bytes) {
        bytesRead.setRelease(bytesRead.getPlain() + bytes);
    }
}
