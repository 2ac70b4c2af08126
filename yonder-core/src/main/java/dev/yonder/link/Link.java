package dev.yonder.link;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.Statistics;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Timer;
import dev.yonder.link.calls.IncomingCalls;
import dev.yonder.link.calls.OutgoingCalls;
import dev.yonder.link.calls.Sender;
import dev.yonder.link.io.Lifecycle;
import dev.yonder.link.io.LinkReader;
import dev.yonder.link.io.Outbox;
import dev.yonder.link.io.Traffic;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.NegotiatedSettings;
import dev.yonder.protocol.PeerText;
import dev.yonder.transport.Pipe;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.FrameReader;
import java.io.EOFException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection, which carries requests, replies, events and notices in both directions. Thread-safe. */
public final class Link extends Lifecycle {
    static final String CLOSED_HERE = "it was closed here";
    private static final String VANISHED = "the peer went away without closing it";

    final Heartbeat heartbeat;

    private final Pipe pipe;
    private final Outbox outbox;
    private final Inbox inbox;
    private final LinkReader reader;
    private final Sender sender;
    private final OutgoingCalls outgoing;
    private final IncomingCalls incoming;
    private final Handshake handshake;
    private final Handler handler;
    private final LinkGroup group;

    /** Why this end is closing, once it runs nothing more. Whatever the peer does next is only a consequence. */
    private volatile @Nullable String parting;

    /** What the pipe threw, if that ended the link. */
    private volatile @Nullable IOException loss;

    /** The creator holds the read token. {@code handlers} must not send anything before this returns. */
    Link(LinkGroup group, Pipe pipe, boolean isClient, Function<Link, ? extends Handler> handlers) {
        Traffic traffic = new Traffic();
        this.group = group;
        this.pipe = pipe;
        this.outbox = new Outbox(pipe, this, traffic);
        this.inbox = new Inbox(this, pipe, new FrameReader(Handshake.BEFORE_HELLO, group.budget), traffic);
        this.reader = new LinkReader(pipe, inbox, outbox, this);
        this.sender = new Sender(outbox, reader, this, group);
        this.outgoing = new OutgoingCalls(sender);
        this.incoming = new IncomingCalls(sender, outgoing, group.callLimits, traffic);
        this.heartbeat = new Heartbeat(this, pipe, outbox, incoming, traffic, group.options());
        this.handler = handlers.apply(this);
        this.handshake = new Handshake(this, handler, group.options(), isClient ? null : group.limiter);
    }

    /** The client's side of the handshake. Returns the server's answer to {@code hello}. */
    public Map<String, @Nullable Object> greet(Map<String, ? extends @Nullable Object> keywords) {
        return handshake.greet(keywords);
    }

    public Handler handler() {
        return handler;
    }

    public Sender sender() {
        return sender;
    }

    public OutgoingCalls outgoing() {
        return outgoing;
    }

    public IncomingCalls incoming() {
        return incoming;
    }

    public NegotiatedSettings settings() {
        return sender.settings();
    }

    public Statistics.Totals outgoingTotals() {
        return new Statistics.Totals(outgoing.total(), outgoing.errors(), outbox.writtenBytes());
    }

    public Statistics.Totals incomingTotals() {
        return new Statistics.Totals(incoming.total(), incoming.errors(), inbox.readBytes());
    }

    @Override
    public String peer() {
        return pipe.peer();
    }

    public List<X509Certificate> peerCertificates() {
        return pipe.peerCertificates();
    }

    public Optional<String> peerUser() {
        return pipe.peerUser();
    }

    /** Takes no new calls, gives those under way the grace period, and ends the link. */
    public void close() {
        group.close(List.of(this), () -> {}, () -> {});
    }

    @Override
    public void lost(IOException cause) {
        if (!isClosed()) {
            loss = cause;
        }
        // A Yonder peer says bye when it closes.
        boolean vanished = cause instanceof EOFException && settings().isYonder();
        end(vanished ? VANISHED : Objects.requireNonNullElse(cause.getMessage(), cause.toString()), false);
    }

    @Override
    public IOException endOfConnection() {
        return new IOException("the connection to " + peer() + " has ended (" + closeReason() + ")", loss);
    }

    @Override
    protected void onAbort(String reason) {
        sayBye(reason);
        endAfterBye(reason, Deadline.afterNanos(Outbox.FINAL_READ_NANOS));
        System.getLogger("dev.yonder")
                .log(
                        settings().isAgreed() ? Level.WARNING : Level.DEBUG,
                        "Closed the connection to " + peer() + ": " + PeerText.printable(reason));
    }

    Handshake handshake() {
        return handshake;
    }

    /** Sets how the peer's frames are read, from the next one on. */
    void readAs(Dialect dialect) {
        inbox.dialect(dialect);
    }

    void agree(NegotiatedSettings agreed) {
        sender.agree(agreed);
        group.clock().shorten(heartbeat.onAgreed(agreed));
    }

    /** Whether nothing is under way that closing should wait for. Sends what is queued. */
    boolean isSettled() {
        outbox.flush();
        return incoming.allAnswered() && handler.isSettled() && outbox.isIdle();
    }

    /**
     * Starts no more calls, and asks a Yonder peer to close. If all are answered, it knows that the rest never ran.
     * {@code fault} is empty for an ordinary close.
     */
    void sayBye(String fault) {
        part(fault.isEmpty() ? CLOSED_HERE : fault);
        incoming.stop();
        if (settings().isYonder() && !isClosed()) {
            sender.notice(Messages.BYE, List.of(fault, incoming.allAnswered()));
            reader.ensureReading();
        }
    }

    /** Closes the pipe and fails every pending call, of which the peer may have said that they {@code neverRan}. */
    void end(String cause, boolean neverRan) {
        String reason = part(cause);
        if (markClosed(reason)) {
            pipe.close();
            reader.onLinkClosed();
            incoming.settle();
            group.remove(this);
            incoming.cancelAll();
            handler.onClose(reason);
            outgoing.failAll(neverRan);
        }
    }

    /** Another thread may be the writer just now, and needs a moment to send the bye. */
    private void endAfterBye(String reason, Deadline patience) {
        if (!settings().isYonder() || outbox.isIdle() || patience.hasPassed() || isClosed()) {
            end(reason, false);
        } else {
            Timer.after(Outbox.FINAL_READ_NANOS / 100, () -> endAfterBye(reason, patience));
        }
    }

    /** Returns the first reason that was given. */
    @CanIgnoreReturnValue
    private String part(String reason) {
        String first = Objects.requireNonNullElse(parting, reason);
        parting = first;
        return first;
    }
}
