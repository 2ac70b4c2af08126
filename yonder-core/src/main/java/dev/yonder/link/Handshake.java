package dev.yonder.link;

import dev.yonder.api.NotRunException;
import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentFormat;
import dev.yonder.wire.WireException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    private static final String BINARY = "binary";

    /** A client needs up to three requests to get in. */
    private static final int MOST_ATTEMPTS = 8;

    private final Link link;
    private final LinkOptions options;
    private final boolean isClient;
    private final @Nullable TokenExchange tokens;
    private int attempts;
    private volatile boolean isServerKnown;
    private volatile @Nullable IncomingCall accepted;

    Handshake(Link link, boolean isClient) {
        this.link = link;
        this.options = link.group.options();
        this.isClient = isClient;
        Token token = options.admission().token();
        this.tokens = token == null ? null : new TokenExchange(token);
    }

    /** The client's side. Returns the server's answer. */
    Map<String, @Nullable Object> greet(Map<String, ? extends @Nullable Object> keywords, Deadline deadline) {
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
        link.inbox.dialect(link.handler().extend(options.own()));
        Map<String, @Nullable Object> answer = ask(hello, deadline);
        String mismatch = mismatch(answer, "server", "client");
        if (mismatch != null) {
            throw new RefusedException(mismatch);
        }
        link.agree(terms(answer));
        return answer;
    }

    /**
     * On the reader, for each request of a peer not known to be one of ours: a stock one may say hello late or again.
     * Returns false, having answered it, if {@code call} is not to be served.
     */
    boolean accept(IncomingCall call) {
        Request request = call.request();
        boolean isHello = request.resource().equals("") && request.method().equals("hello");
        boolean isStranger = !link.terms().isAgreed();
        if (!isHello && !isStranger) {
            return true;
        }
        if (isStranger && ++attempts > MOST_ATTEMPTS) {
            throw new WireException("hello was not completed in " + MOST_ATTEMPTS + " requests");
        }
        Map<String, ?> hello = isHello ? request.kwargs() : Map.of();
        String objection = objection(isHello, hello);
        if (objection != null) {
            call.reject(new Failure("ValueError", objection, ""));
            return false;
        }
        if (isStranger && !letIn(call, hello)) {
            return false;
        }
        agree(hello);
        accepted = isHello ? call : null;
        return true;
    }

    /** Whether this is a client whose server has proved the token, if there is one. */
    boolean isServerKnown() {
        return isServerKnown;
    }

    private @Nullable String objection(boolean isHello, Map<String, ?> hello) {
        if (isClient) {
            return "this end is the client, and serves nothing until its own hello is answered";
        }
        if (isHello) {
            return mismatch(hello, "client", "server");
        }
        return link.handler().needsHello() ? "the first request must be hello" : null;
    }

    /** Returns false, having answered {@code call}, unless the peer has proved any token and has a place. */
    private boolean letIn(IncomingCall call, Map<String, ?> hello) {
        try {
            link.group.lobby.checkRoom();
            if (tokens != null && !tokens.isProved()) {
                Map<String, String> auth = tokens.check(hello);
                call.run(() -> call.reply(Map.of("version", UNIENV_VERSION, TokenExchange.FIELD, auth), null));
                return false;
            }
            link.group.lobby.admit(link);
            return true;
        } catch (RefusedException e) {
            link.group.failedLogins.write("Refused " + link.peer() + ": " + e.getMessage());
            call.reject(new Failure("PermissionError", PeerText.printable(e.getMessage()), ""));
        } catch (OverloadedException e) {
            call.reject(e);
        }
        return false;
    }

    private void agree(Map<String, ?> hello) {
        Terms terms = terms(hello);
        Dialect reading = terms.isYonder() ? link.handler().extend(options.own()) : options.stock();
        link.inbox.dialect(reading.withCompressedArrays(options.allowsCompressedArrays()));
        link.agree(terms);
    }

    /** Adds the link's own fields to the handler's answer to hello. */
    @Nullable
    Object decorate(IncomingCall call, @Nullable Object result) {
        if (call != accepted) {
            return result;
        }
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        answer.put("version", UNIENV_VERSION);
        answer.putAll(Expect.object(result));
        if (link.terms().isYonder()) {
            answer.put(FIELD, offer());
        }
        return answer;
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
            return link.call(hello, deadline).await();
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

    private Map<String, Object> offer() {
        Map<String, Object> offer = new LinkedHashMap<>();
        offer.put("version", YONDER_VERSION);
        offer.put("documents", options.own().documents() == DocumentFormat.BINARY ? List.of(BINARY) : List.of());
        offer.put("max_frame_size", options.own().maxFrameSize());
        offer.put("max_depth", options.own().maxDepth());
        offer.put("max_elements", options.own().maxElements());
        offer.put("max_silence", TimeUnit.MILLISECONDS.convert(options.maxSilence()));
        offer.put("process", Chains.PROCESS);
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

    private Terms terms(Map<String, ?> hello) {
        if (!(hello.get(FIELD) instanceof Map<?, ?> offer)) {
            return new Terms(true, false, false, within(options.stock(), hello), 0);
        }
        Dialect dialect = within(link.handler().extend(options.own()), offer);
        if (!(offer.get("documents") instanceof List<?> formats && formats.contains(BINARY))) {
            dialect = dialect.withDocuments(DocumentFormat.JSON);
        }
        long silence = offer.get("max_silence") instanceof Long millis ? TimeUnit.MILLISECONDS.toNanos(millis) : 0;
        return new Terms(true, true, Long.valueOf(Chains.PROCESS).equals(offer.get("process")), dialect, silence);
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
