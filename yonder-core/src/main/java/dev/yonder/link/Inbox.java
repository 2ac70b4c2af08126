package dev.yonder.link;

import dev.yonder.concurrent.Heap;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.MessageSource;
import dev.yonder.link.io.Traffic;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Ping;
import dev.yonder.protocol.Reply;
import dev.yonder.transport.Pipe;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.FrameReader;
import dev.yonder.wire.WireException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Turns a link's bytes into messages, and takes each to its place. It belongs to the holder of the read token. */
final class Inbox implements MessageSource {
    /** After this many replies with no request between, the peer counts as one that only answers. */
    private static final int QUIET_REPLIES = 8;

    private final Link link;
    private final Pipe pipe;
    private final FrameReader frames;
    private final Traffic traffic;
    private final AtomicLong readBytes = new AtomicLong();

    private volatile @Nullable Dialect nextDialect;
    private long frameSize;
    private boolean wasReply;
    private int repliesSinceRequest = QUIET_REPLIES;

    Inbox(Link link, Pipe pipe, FrameReader frames, Traffic traffic) {
        this.link = link;
        this.pipe = pipe;
        this.frames = frames;
        this.traffic = traffic;
    }

    @Override
    public boolean hasInput() {
        try {
            if (link.isAborted()) {
                return false;
            }
            Heap.awaitRoom();
            ByteBuffer bytes = pipe.readable();
            // Shared memory has a pulse instead, and its bytes may only be read by copying them.
            if (!link.settings().isYonder() || pipe.hasPulse() || frames.isMidFrame() || !bytes.equals(Ping.BYTES)) {
                return bytes.hasRemaining();
            }
            count(bytes.remaining());
            bytes.position(bytes.limit());
            return pipe.hasBuffered();
        } catch (IOException e) {
            link.lost(e);
            return false;
        }
    }

    @Override
    public @Nullable Work read() {
        try {
            if (link.isAborted()) {
                return null;
            }
            Heap.awaitRoom();
            ByteBuffer bytes = pipe.readable();
            return bytes.hasRemaining() ? Objects.requireNonNullElse(consume(bytes), NO_WORK) : null;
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

    @Override
    public boolean isMidFrame() {
        return frames.isMidFrame();
    }

    @Override
    public boolean wasReply() {
        return wasReply;
    }

    @Override
    public boolean expectsRequests() {
        return repliesSinceRequest < QUIET_REPLIES;
    }

    @Override
    public boolean hasUnattendedCalls() {
        return link.outgoing().hasUnattended();
    }

    @Override
    public void close() {
        frames.close();
    }

    /** Any thread: sets how to read from the next frame on. */
    void dialect(Dialect dialect) {
        nextDialect = dialect;
    }

    /** Any thread. */
    long readBytes() {
        return readBytes.get();
    }

    private @Nullable Work consume(ByteBuffer bytes) throws IOException {
        Dialect next = nextDialect;
        if (next != null && !frames.isMidFrame()) {
            nextDialect = null;
            frames.dialect(next);
        }
        wasReply = false;
        int before = bytes.remaining();
        boolean whole = frames.read(bytes);
        count(before - bytes.remaining());
        frameSize += before - bytes.remaining();
        if (!whole) {
            return null;
        }
        pipe.verifyConsumed();
        long size = frameSize;
        frameSize = 0;
        String dropped = frames.dropped();
        List<?> message = Expect.list(frames.take(), 3);
        return Messages.isRequest(message) ? onRequest(message, size, dropped) : onOther(message, dropped);
    }

    private void count(int bytes) {
        readBytes.setRelease(readBytes.getPlain() + bytes);
        traffic.noteHeard();
    }

    private @Nullable Work onRequest(List<?> message, long size, @Nullable String dropped) {
        IncomingCall call = link.incoming().admit(message, size, dropped);
        if (!call.isCallback()) {
            repliesSinceRequest = 0;
        }
        if (!call.isQueued() || !(link.settings().isYonder() || link.handshake().passesOn(call))) {
            return null;
        }
        Work work = link.handler().onRequest(call);
        if (work == null) {
            link.incoming().noteQueued(call, size);
        }
        return work;
    }

    private @Nullable Work onOther(List<?> message, @Nullable String dropped) {
        long kind = Expect.integer(message.get(1));
        if (kind == Messages.RESULT || kind == Messages.FAILURE) {
            wasReply = true;
            repliesSinceRequest = Math.min(repliesSinceRequest + 1, QUIET_REPLIES);
            Reply reply = Messages.readReply(message);
            if (reply.extra() != null) {
                link.handler().onExtra(reply.extra());
            }
            return link.outgoing().onReply(Expect.integer(message.get(0)), reply, dropped);
        }
        String name = Expect.string(message.get(0));
        if (kind == Messages.EVENT && link.settings().isAgreed()) {
            repliesSinceRequest = 0;
            return dropped == null ? link.handler().onEvent(name, Expect.list(message.get(2), 3)) : null;
        }
        if (kind == Messages.NOTICE && link.handshake().allowsNotices() && dropped == null) {
            onNotice(name, message.get(2));
            return null;
        }
        throw new WireException("unexpected message of kind " + kind);
    }

    private void onNotice(String name, @Nullable Object value) {
        switch (name) {
            case Messages.PING -> {}
            case Messages.CANCEL -> link.incoming().abandon(Expect.integer(value));
            case Messages.BYE -> {
                List<?> bye = Expect.list(value, 2);
                String fault = Expect.string(bye.get(0));
                link.end(
                        "the peer closed it" + (fault.isEmpty() ? "" : ", saying: " + PeerText.printable(fault)),
                        Expect.as(Boolean.class, bye.get(1)));
            }
            default -> link.handler().onNotice(name, value);
        }
    }
}
