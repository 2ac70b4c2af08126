package dev.yonder.link;

import dev.yonder.api.RefusedException;
import dev.yonder.transport.Pipe;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.FrameReader;
import dev.yonder.wire.WireException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a link's bytes into messages, and takes each to its place. It belongs to the baton's holder. */
final class Inbox {
    /** After this many replies with no request between, the peer counts as one that only answers. */
    private static final int QUIET_REPLIES = 8;

    /** What {@link #read} gives for bytes that bring no work. */
    static final Task NO_WORK = () -> {};

    private final Link link;
    private final Pipe pipe;
    private final FrameReader frames;

    private volatile @Nullable Dialect nextDialect;
    private long frameSize;
    private boolean wasReply;
    private int repliesSinceRequest = QUIET_REPLIES;

    /** Whether the lying baton was put down by a worker, which comes back for it. The baton publishes it. */
    boolean hasWorker;

    Inbox(Link link, Pipe pipe, FrameReader frames) {
        this.link = link;
        this.pipe = pipe;
        this.frames = frames;
    }

    /** Whether anything but a lone heartbeat waits to be read. That it takes in itself. */
    boolean hasNews() {
        try {
            if (link.isAborted()) {
                return false;
            }
            Heap.awaitRoom();
            ByteBuffer bytes = pipe.readable();
            if (!link.terms().isYonder() || frames.isMidFrame() || !bytes.equals(Ping.BYTES)) {
                return bytes.hasRemaining();
            }
            link.traffic.countRead(bytes.remaining());
            link.heartbeat.hear();
            bytes.position(bytes.limit());
            return pipe.hasBuffered();
        } catch (IOException e) {
            link.lost(e);
            return false;
        }
    }

    /** Reads at most one message, without blocking. Returns the work that it brings, or null if there were no bytes. */
    @Nullable
    Task read() {
        try {
            if (link.isAborted()) {
                return null;
            }
            Heap.awaitRoom();
            ByteBuffer bytes = pipe.readable();
            if (!bytes.hasRemaining()) {
                return null;
            }
            link.heartbeat.hear();
            Dialect next = nextDialect;
            if (next != null && !frames.isMidFrame()) {
                nextDialect = null;
                frames.dialect(next);
            }
            wasReply = false;
            int before = bytes.remaining();
            boolean whole = frames.read(bytes);
            int consumed = before - bytes.remaining();
            link.traffic.countRead(consumed);
            frameSize += consumed;
            if (!whole) {
                return NO_WORK;
            }
            pipe.verifyConsumed();
            String dropped = frames.dropped();
            Task task = route(Expect.list(frames.take(), 3), dropped);
            frameSize = 0;
            return task == null ? NO_WORK : task;
        } catch (IOException e) {
            link.lost(e);
        } catch (WireException e) {
            link.abort("a frame was refused: " + PeerText.printable(e.getMessage()));
        } catch (StackOverflowError e) {
            link.overflowed = true;
            throw e;
        } catch (RuntimeException | VirtualMachineError e) {
            // Half a frame is gone, so nothing after it could be trusted.
            link.abort("reading a frame", e);
        }
        return null;
    }

    boolean isMidFrame() {
        return frames.isMidFrame();
    }

    boolean wasReply() {
        return wasReply;
    }

    /** Whether the peer has lately sent something that no caller here was waiting for. */
    boolean expectsRequests() {
        return repliesSinceRequest < QUIET_REPLIES;
    }

    /** Any thread: sets how to read from the next frame on. */
    void dialect(Dialect dialect) {
        nextDialect = dialect;
    }

    void close() {
        frames.close();
    }

    private @Nullable Task route(List<?> message, @Nullable String dropped) {
        if (message.size() >= Messages.REQUEST_SIZE) {
            IncomingCall call = Messages.readRequest(link, message);
            if (!call.isCallback()) {
                repliesSinceRequest = 0;
            }
            link.traffic.countRequest();
            return link.incoming.admit(call, frameSize, dropped);
        }
        long kind = Expect.integer(message.get(1));
        if (kind == Messages.RESULT || kind == Messages.FAILURE) {
            return onReply(Expect.integer(message.get(0)), Messages.readReply(message), dropped);
        }
        String name = Expect.string(message.get(0));
        if (kind == Messages.EVENT && link.terms().isAgreed()) {
            repliesSinceRequest = 0;
            return dropped == null ? link.handler().onEvent(name, Expect.list(message.get(2), 3)) : null;
        }
        if (kind == Messages.NOTICE && link.mayNotify() && dropped == null) {
            onNotice(name, message.get(2));
            return null;
        }
        throw new WireException("unexpected message of kind " + kind);
    }

    private @Nullable Task onReply(long id, Reply reply, @Nullable String dropped) {
        wasReply = true;
        repliesSinceRequest = Math.min(repliesSinceRequest + 1, QUIET_REPLIES);
        if (reply.extra() != null) {
            link.handler().onExtra(reply.extra());
        }
        OutgoingCall call = link.outgoing.answered(id);
        if (call == null) {
            GivenUp.answered(link, id);
            return null;
        }
        if (dropped != null || reply.failure() != null) {
            link.traffic.outgoingErrors.incrementAndGet();
        }
        if (dropped != null) {
            call.fail(new RefusedException("the call ran, but its result was dropped: " + dropped, null, true));
            return null;
        }
        return call.complete(reply);
    }

    private void onNotice(String name, @Nullable Object value) {
        switch (name) {
            case Messages.PING -> {}
            case Messages.CANCEL -> link.incoming.cancel(Expect.integer(value));
            case Messages.BYE -> {
                List<?> bye = Expect.list(value, 2);
                link.onBye(Expect.string(bye.get(0)), Expect.as(Boolean.class, bye.get(1)));
            }
            default -> link.handler().onNotice(name, value);
        }
    }
}
