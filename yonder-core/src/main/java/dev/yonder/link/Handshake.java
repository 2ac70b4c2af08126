package dev.yonder.link;

import dev.yonder.api.NotRunException;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Durations;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.NegotiatedSettings;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Reply;
import dev.yonder.protocol.Request;
import dev.yonder.protocol.Token;
import dev.yonder.protocol.TokenExchange;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentFormat;
import dev.yonder.wire.WireException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** UniEnv's {@code hello}, in whose {@code yonder} field two of our own peers agree on more. */
final class Handshake {
    /** All that is read from a client that has not said hello, or from a server that has not proved the token. */
    static final Dialect BEFORE_HELLO =
            Dialect.UNIENV.withMaxFrameSize(16 << 10).withMaxElements(16 << 10).withCompressedArrays(false);

    private static final long UNIENV_VERSION = 2;
    private static final long YONDER_VERSION = 2;
    private static final String FIELD = "yonder";

    /** Tells a peer in this very JVM from any other. */
    private static final long PROCESS = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);

    /** A client needs up to three requests to get in. */
    private static final int MOST_ATTEMPTS = 8;

    private final Link link;
    private final LinkOptions options;
    private final Handler handler;

    /** Null at a client. */
    private final @Nullable ConnectionLimiter limiter;

    private final @Nullable TokenExchange tokens;
    private int attempts;
    private volatile boolean isServerKnown;

    Handshake(Link link, Handler handler, LinkOptions options, @Nullable ConnectionLimiter limiter) {
        this.link = link;
        this.handler = handler;
        this.options = options;
        this.limiter = limiter;
        Token token = options.admission().token();
        this.tokens = token == null ? null : new TokenExchange(token);
    }

    /** The client's side. Returns the server's answer. */
    Map<String, @Nullable Object> greet(Map<String, ? extends @Nullable Object> keywords) {
        Deadline deadline = Deadline.after(options.transport().connectTimeout());
        Map<String, @Nullable Object> hello = new LinkedHashMap<>();
        hello.put("version", UNIENV_VERSION);
        hello.putAll(keywords);
        hello.put(FIELD, offer());
        if (tokens != null) {
            // These offer nothing, so that a server which has no token answers in JSON too.
            Map<String, Long> version = Map.of("version", YONDER_VERSION);
            tokens.prove(auth ->
                    ask(Map.of("version", UNIENV_VERSION, FIELD, version, TokenExchange.FIELD, auth), deadline));
        }
        // The answer is already written on the terms that the client offers.
        isServerKnown = true;
        link.readAs(handler.extend(options.own()));
        Map<String, @Nullable Object> answer = ask(hello, deadline);
        String mismatch = mismatch(answer, "server", "client");
        if (mismatch != null) {
            throw new RefusedException(mismatch);
        }
        link.agree(negotiate(answer));
        return answer;
    }

    /**
     * The reader, for each request of a peer not known to be one of ours: a stock one may say hello late or again.
     * Returns false, having answered it, unless {@code call} is for the handler to serve.
     */
    boolean passesOn(IncomingCall call) {
        Request request = call.request();
        boolean isHello = request.resource().equals("") && request.method().equals("hello");
        boolean isFirst = !link.settings().isAgreed();
        if (!isHello && !isFirst) {
            return true;
        }
        if (isFirst && ++attempts > MOST_ATTEMPTS) {
            throw new WireException("hello was not completed in " + MOST_ATTEMPTS + " requests");
        }
        Map<String, ?> hello = isHello ? request.kwargs() : Map.of();
        String objection = objection(isHello, hello);
        if (objection != null) {
            call.reject(new Failure("ValueError", objection, ""));
            return false;
        }
        if (isFirst && !letIn(call, hello, Objects.requireNonNull(limiter))) {
            return false;
        }
        agree(hello);
        if (isHello) {
            Map<String, @Nullable Object> answer = new LinkedHashMap<>(Map.of("version", UNIENV_VERSION));
            if (link.settings().isYonder()) {
                answer.put(FIELD, offer());
            }
            handler.onHello(call, answer);
        }
        return !isHello;
    }

    /** A client may read a notice before its own thread has got to the answer to hello. */
    boolean allowsNotices() {
        return link.settings().isYonder() || isServerKnown;
    }

    private @Nullable String objection(boolean isHello, Map<String, ?> hello) {
        if (limiter == null) {
            return "this end is the client, and serves nothing until its own hello is answered";
        }
        if (isHello) {
            return mismatch(hello, "client", "server");
        }
        return handler.needsHello() ? "the first request must be hello" : null;
    }

    /** Returns false, having answered {@code call}, unless the peer has proved any token and has a place. */
    private boolean letIn(IncomingCall call, Map<String, ?> hello, ConnectionLimiter limiter) {
        try {
            limiter.checkRoom();
            if (tokens != null && !tokens.isProved()) {
                Map<String, String> auth = tokens.check(hello);
                call.run(() -> call.reply(Map.of("version", UNIENV_VERSION, TokenExchange.FIELD, auth), null));
                return false;
            }
            limiter.admit(link);
            return true;
        } catch (RefusedException e) {
            limiter.failedLogins.log(() -> PeerText.printable("Refused " + link.peer() + ": " + e.getMessage()));
            call.reject(new Failure("PermissionError", PeerText.printable(e.getMessage()), ""));
        } catch (OverloadedException e) {
            call.reject(e);
        }
        return false;
    }

    private void agree(Map<String, ?> hello) {
        NegotiatedSettings agreed = negotiate(hello);
        Dialect reading = agreed.isYonder() ? handler.extend(options.own()) : options.stock();
        link.readAs(reading.withCompressedArrays(options.allowsCompressedArrays()));
        link.agree(agreed);
    }

    private Map<String, @Nullable Object> ask(Map<String, ? extends @Nullable Object> hello, Deadline deadline) {
        Reply reply = exchange(new Request("", "hello", List.of(), hello), deadline);
        Failure failure = reply.failure();
        if (failure != null) {
            RuntimeException own = failure.toLibraryException();
            throw own != null ? own : new RefusedException(PeerText.printable(failure.message()));
        }
        return Expect.object(reply.value());
    }

    /** Whether a hello may have run is of no interest, but why it got no answer is. */
    private Reply exchange(Request hello, Deadline deadline) {
        try {
            return link.outgoing().call(hello, deadline).await();
        } catch (TimedOutException e) {
            String limit = Durations.text(options.transport().connectTimeout());
            throw new TimedOutException("hello was not answered within connectTimeout (" + limit + ")", null, false);
        } catch (YonderException e) {
            Throwable cause = e.getCause();
            if (cause instanceof IOException) {
                // In TLS 1.3 a client's handshake is over before the server has judged its certificate.
                if (cause.getCause() instanceof SSLHandshakeException refusal) {
                    throw new RefusedException(String.valueOf(refusal.getMessage()), refusal, false);
                }
                throw new NotRunException(
                        cause.getMessage() + " before hello was answered; the server may be closing, be at its"
                                + " maxHandshakes, or speak another protocol",
                        cause);
            }
            throw cause instanceof InterruptedException ? new NotRunException("interrupted during hello", cause) : e;
        }
    }

    /** Returns the names of the formats that this end reads beside JSON. */
    private List<String> formatNames() {
        DocumentFormat own = options.own().documents();
        if (own == DocumentFormat.JSON) {
            return List.of();
        }
        return own == DocumentFormat.BINARY ? List.of(own.name()) : List.of(own.name(), DocumentFormat.BINARY.name());
    }

    /** Chooses this end's own format if the peer reads it, or else binary if the peer reads that, or else JSON. */
    private DocumentFormat sharedFormat(Map<?, ?> offer) {
        DocumentFormat own = options.own().documents();
        if (own == DocumentFormat.JSON || !(offer.get("documents") instanceof List<?> names)) {
            return DocumentFormat.JSON;
        }
        if (names.contains(own.name())) {
            return own;
        }
        return names.contains(DocumentFormat.BINARY.name()) ? DocumentFormat.BINARY : DocumentFormat.JSON;
    }

    private Map<String, Object> offer() {
        Map<String, Object> offer = new LinkedHashMap<>();
        offer.put("version", YONDER_VERSION);
        offer.put("documents", formatNames());
        offer.put("max_frame_size", options.own().maxFrameSize());
        offer.put("max_depth", options.own().maxDepth());
        offer.put("max_elements", options.own().maxElements());
        offer.put("max_silence", TimeUnit.MILLISECONDS.convert(options.maxSilence()));
        offer.put("process", PROCESS);
        return offer;
    }

    private static @Nullable String mismatch(Map<String, ?> hello, String peer, String self) {
        Object version = hello.get("version");
        if (!Long.valueOf(UNIENV_VERSION).equals(version)) {
            return "the " + peer + " speaks protocol version " + PeerText.printable(version) + ", the " + self
                    + " version " + UNIENV_VERSION;
        }
        if (hello.get(FIELD) instanceof Map<?, ?> offer
                && !Long.valueOf(YONDER_VERSION).equals(offer.get("version"))) {
            return "the " + peer + " speaks Yonder protocol version " + PeerText.printable(offer.get("version"))
                    + ", the " + self + " version " + YONDER_VERSION + "; upgrade both ends to the same release";
        }
        return null;
    }

    private NegotiatedSettings negotiate(Map<String, ?> hello) {
        if (!(hello.get(FIELD) instanceof Map<?, ?> offer)) {
            return new NegotiatedSettings(true, false, false, false, false, false, within(options.stock(), hello), 0);
        }
        Dialect dialect = within(handler.extend(options.own()), offer).withDocuments(sharedFormat(offer));
        long silence = offer.get("max_silence") instanceof Long millis ? TimeUnit.MILLISECONDS.toNanos(millis) : 0;
        return new NegotiatedSettings(
                true,
                true,
                Long.valueOf(PROCESS).equals(offer.get("process")),
                Boolean.TRUE.equals(hello.get(Messages.PARTNERS)),
                Boolean.TRUE.equals(hello.get(Messages.SERIAL)),
                Boolean.TRUE.equals(hello.get(Messages.UNTYPED)),
                dialect,
                silence);
    }

    /** Checking the peer's limits here fails one call, where the peer could only close the connection. */
    private static Dialect within(Dialect dialect, Map<?, ?> limits) {
        Dialect limited = dialect;
        if (limits.get("max_frame_size") instanceof Long size && size < dialect.maxFrameSize()) {
            limited = limited.withMaxFrameSize(Math.max(size, LinkOptions.SMALLEST_FRAME));
        }
        if (limits.get("max_depth") instanceof Long depth && depth < dialect.maxDepth()) {
            limited = limited.withMaxDepth((int) Math.max(depth, Dialect.UNIENV.maxDepth()));
        }
        if (limits.get("max_elements") instanceof Long count && count < dialect.maxElements()) {
            limited = limited.withMaxElements(Math.max(count, LinkOptions.FEWEST_ELEMENTS));
        }
        return limited;
    }
}
