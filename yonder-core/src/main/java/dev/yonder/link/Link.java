package dev.yonder.link;

import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.NotRunException;
import dev.yonder.api.YonderException;
import dev.yonder.transport.Pipe;
import dev.yonder.wire.Frame;
import dev.yonder.wire.FrameReader;
import dev.yonder.wire.Wire;
import java.io.EOFException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection, which carries requests, replies, events and notices in both directions. Thread-safe. */
public final class Link {
    /** After a failed write, the reader gets this long to find what the peer said last. */
    private static final long LAST_WORDS = TimeUnit.MILLISECONDS.toNanos(100);

    static final String CLOSED_HERE = "it was closed here";
    private static final String VANISHED = "the peer went away without closing it";

    public final Traffic traffic = new Traffic(this);

    final LinkGroup group;
    final Baton baton = new Baton();
    final Crowd crowd = new Crowd();
    final Errands errands = new Errands();
    final OutgoingCalls outgoing = new OutgoingCalls(this);
    final IncomingCalls incoming = new IncomingCalls(this);
    final Heartbeat heartbeat;
    final Handshake handshake;
    final Inbox inbox;
    final Outbox outbox;
    final Reader reader;

    /**
     * Set by a thread that ran out of stack part-way through reading or writing. It has no room to end the link, so it
     * keeps the baton or the outbox from others, and the timer does that.
     */
    volatile boolean overflowed;

    private final Pipe pipe;
    private final Handler handler;
    private final AtomicReference<@Nullable String> closeReason = new AtomicReference<>();
    private volatile Terms terms = Terms.NONE;
    private volatile boolean draining;
    private volatile boolean aborted;

    /** Why this end is closing, once it runs nothing more. Whatever the peer does next is only a consequence. */
    private volatile @Nullable String parting;

    /** What the pipe threw, if that ended the link. */
    private volatile @Nullable IOException loss;

    /** The creator holds the baton. {@code handlers} must not use the link before this returns. */
    Link(LinkGroup group, Pipe pipe, boolean isClient, Function<Link, ? extends Handler> handlers) {
        this.group = group;
        this.pipe = pipe;
        this.heartbeat = new Heartbeat(this, pipe);
        this.handshake = new Handshake(this, isClient);
        this.outbox = new Outbox(this, pipe);
        this.inbox = new Inbox(this, pipe, new FrameReader(Handshake.BEFORE_HELLO, group.budget));
        this.reader = new Reader(this, pipe, baton, inbox);
        this.handler = handlers.apply(this);
    }

    /** Whether this thread is inside a blocking call, where nothing unrelated may run. */
    public static boolean isThreadWaiting() {
        return Strand.current().waiting != null;
    }

    /**
     * Sends a request; the same thread must then {@link BlockingCall#await} it. The arrays in it may be changed again
     * once this returns.
     *
     * @throws YonderException only if nothing was sent
     */
    public BlockingCall call(Request request, Deadline deadline) {
        try {
            return outgoing.sendBlocking(request, deadline);
        } catch (YonderException e) {
            traffic.outgoingErrors.incrementAndGet();
            throw e;
        }
    }

    /** Sends a request whose reply goes to {@code receiver}, under the terms of {@link #call}. */
    public AsyncCall callAsync(Request request, Deadline deadline, AsyncCall.Receiver receiver) {
        try {
            return outgoing.sendAsync(request, deadline, receiver);
        } catch (YonderException e) {
            traffic.outgoingErrors.incrementAndGet();
            throw e;
        }
    }

    /**
     * Sends a request whose arrays nobody will change, and never waits. The sender has to bound how much it has under
     * way.
     *
     * @throws YonderException only if nothing was sent
     */
    public void post(Request request, AsyncCall.Receiver receiver) {
        outgoing.post(request, receiver);
    }

    /** The peer's call with that id, unless it is answered. */
    public @Nullable IncomingCall incomingCall(long id) {
        return incoming.find(id);
    }

    /** Says that this thread is about to block on an asynchronous call, which must then not wait for this thread. */
    public void expectWait() {
        outbox.flush();
        if (Strand.current().reading == this) {
            reader.replace();
        }
    }

    /** Sends a notice to a Yonder peer. Never blocks. */
    public void notice(String name, @Nullable Object value) {
        noticeAhead(name, value);
        outbox.flush();
    }

    /** Queues a notice, to go out ahead of the next message and in the same write. */
    public void noticeAhead(String name, @Nullable Object value) {
        outbox.add(encode(Messages.notice(name, value)));
    }

    /**
     * Encodes an event, with a copy of its arrays, and returns the action that sends it without blocking. The writer
     * runs {@code whenWritten}, which must not block either, once the pipe has taken it all.
     */
    public Runnable prepareEvent(String resource, List<?> payload, Runnable whenWritten) {
        Frame frame = encode(Messages.event(resource, payload)).detached();
        return () -> {
            outbox.add(frame, whenWritten);
            outbox.flush();
        };
    }

    /** The client's side of the handshake. Returns the server's answer to {@code hello}. */
    public Map<String, @Nullable Object> greet(Map<String, ? extends @Nullable Object> keywords) {
        return handshake.greet(
                keywords, Deadline.after(group.options().transport().connectTimeout()));
    }

    public Handler handler() {
        return handler;
    }

    public Terms terms() {
        return terms;
    }

    public LinkGroup group() {
        return group;
    }

    public String peer() {
        return pipe.peer();
    }

    public List<X509Certificate> peerCertificates() {
        return pipe.peerCertificates();
    }

    public Optional<String> peerUser() {
        return pipe.peerUser();
    }

    /** Whether so much is unsent that no more should be produced for this peer. */
    public boolean isCongested() {
        return outbox.isCongested() && !isClosed();
    }

    /** The peer's calls that are not yet answered. */
    public Collection<IncomingCall> incomingCalls() {
        return incoming.all();
    }

    /** How many of this end's calls await a reply. */
    public int pendingCalls() {
        return outgoing.size();
    }

    public boolean isClosed() {
        return closeReason.get() != null;
    }

    /** Takes no new calls, gives those under way the grace period, and ends the link. */
    public void close() {
        group.close(List.of(this), () -> {}, () -> {});
    }

    /** Ends the link at once because of a fault, which the peer is told if it still listens. */
    public void abort(String reason) {
        if (!isAborted()) {
            aborted = true;
            sayBye(reason);
            endAfterBye(reason, Deadline.afterNanos(LAST_WORDS));
            System.getLogger("dev.yonder")
                    .log(
                            terms.isAgreed() ? Level.WARNING : Level.DEBUG,
                            "Closed the connection to " + peer() + ": " + PeerText.printable(reason));
        }
    }

    /** Ends the link because {@code activity} has thrown, which leaves a frame or a call in doubt. */
    void abort(String activity, Throwable fault) {
        Heap.awaitRoom();
        abort(activity + " failed: " + PeerText.printable(fault));
    }

    /** Whether nothing more is read. */
    boolean isAborted() {
        return aborted || isClosed();
    }

    /** Another thread may be the writer just now, and needs a moment to send the bye. */
    private void endAfterBye(String reason, Deadline patience) {
        if (!terms.isYonder() || outbox.isIdle() || patience.hasPassed() || isClosed()) {
            end(reason, false);
        } else {
            Timer.after(LAST_WORDS / 100, () -> endAfterBye(reason, patience));
        }
    }

    void agree(Terms agreed) {
        terms = agreed;
        if (agreed.toleratedSilenceNanos() > 0) {
            heartbeat.longestStep = Clock.stepFor(agreed.toleratedSilenceNanos());
            group.clock().shorten(heartbeat.longestStep);
        }
        heartbeat.stir();
    }

    /** A client may read a notice before its own thread has got to the answer to hello. */
    boolean mayNotify() {
        return terms.isYonder() || handshake.isServerKnown();
    }

    /** Whether a call comes too late to run. It is among the open calls by now, so closing sees it or it sees that. */
    boolean isTooLate(IncomingCall call) {
        return draining && (call.waiter() == null || parting != null);
    }

    /** Refuses new calls from now on, except those nested in ours. */
    void drain() {
        draining = true;
    }

    /**
     * Starts no more calls, and asks a Yonder peer to close. If all are answered, it knows that the rest never ran.
     * {@code fault} is empty for an ordinary close.
     */
    void sayBye(String fault) {
        part(fault.isEmpty() ? CLOSED_HERE : fault);
        incoming.rejectQueued();
        if (terms.isYonder() && !isClosed()) {
            notice(Messages.BYE, List.of(fault, incoming.allAnswered()));
            reader.ensureReading();
        }
    }

    void onBye(String fault, boolean allAnswered) {
        end("the peer closed it" + (fault.isEmpty() ? "" : ", saying: " + PeerText.printable(fault)), allAnswered);
    }

    Frame encode(List<?> message) {
        return Wire.encode(message, terms.dialect());
    }

    /** Queues {@code frame}; if it borrows arrays, {@linkplain Outbox#lend lends} them. */
    void send(Frame frame, Deadline patience, Deadline limit) {
        if (frame.borrows()) {
            outbox.lend(frame, patience, limit);
        } else {
            outbox.add(frame);
        }
    }

    void flushUnlessCorked(Strand strand) {
        if (strand.corked && strand.reading == this && strand.waiting == null && reader.willFlush()) {
            outbox.flushIfWorthIt();
        } else {
            outbox.flush();
        }
    }

    void writeFailed(IOException cause) {
        Timer.after(LAST_WORDS, () -> lost(cause));
    }

    void lost(IOException cause) {
        if (!isClosed()) {
            loss = cause;
        }
        // A Yonder peer says bye when it closes.
        boolean vanished = cause instanceof EOFException && terms.isYonder();
        end(vanished ? VANISHED : Objects.requireNonNullElse(cause.getMessage(), cause.toString()), false);
    }

    /** Closes the pipe and fails every pending call. Never blocks. */
    void end(String cause, boolean allAnswered) {
        String reason = part(cause);
        if (!closeReason.compareAndSet(null, reason)) {
            return;
        }
        pipe.close();
        reader.linkClosed();
        group.remove(this);
        incoming.all().forEach(IncomingCall::cancel);
        handler.onClose(reason);
        outgoing.failAll(allAnswered ? this::neverRan : this::mayHaveRun);
    }

    NotRunException neverRan() {
        IOException cause = ended();
        return new NotRunException(cause.getMessage() + "; the call never ran", cause);
    }

    /** Returns the first reason that was given. */
    private String part(String reason) {
        String first = Objects.requireNonNullElse(parting, reason);
        parting = first;
        draining = true;
        return first;
    }

    private MayHaveRunException mayHaveRun() {
        IOException cause = ended();
        return new MayHaveRunException(cause.getMessage() + "; the call may have run", cause);
    }

    private IOException ended() {
        return new IOException("the connection to " + peer() + " has ended (" + closeReason.get() + ")", loss);
    }
}
