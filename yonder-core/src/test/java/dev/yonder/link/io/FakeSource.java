package dev.yonder.link.io;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/** Gives the messages that a test has lined up, from a peer that mostly answers. */
final class FakeSource implements MessageSource {
    /** {@link #NO_WORK} stands for a reply. */
    final Queue<Work> messages = new ArrayDeque<>();

    volatile BooleanSupplier unattended = () -> false;

    /** Stops a worker that would go on polling. It keeps the read token, as it would while it polled. */
    static final class StillReading extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @Override
    public Work read() {
        if (messages.isEmpty()) {
            throw new StillReading();
        }
        return messages.remove();
    }

    @Override
    public boolean hasInput() {
        return !messages.isEmpty();
    }

    @Override
    public boolean isMidFrame() {
        return false;
    }

    @Override
    public boolean wasReply() {
        return true;
    }

    @Override
    public boolean expectsRequests() {
        return false;
    }

    @Override
    public boolean hasUnattendedCalls() {
        return unattended.getAsBoolean();
    }

    @Override
    public void close() {}
}
