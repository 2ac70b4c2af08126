package dev.yonder;

import dev.yonder.link.Admission;
import dev.yonder.link.BuilderSettings;
import dev.yonder.link.DeferredBackend;
import dev.yonder.link.LinkOptions;
import dev.yonder.protocol.Token;
import dev.yonder.transport.TlsOptions;
import dev.yonder.transport.TransportOptions;
import dev.yonder.transport.WebOrigins;
import dev.yonder.wire.ArrayBackend;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.DocumentFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The options of any endpoint's connections, whatever they carry.
 *
 * @param <B> the builder itself
 */
public abstract class EndpointBuilder<B extends EndpointBuilder<B>> {
    /** A value of ours takes two levels of the wire format, and a record may hold a list that holds a record. */
    private static final int DEFAULT_DEPTH = 512;

    /** The limits on memory are parts of this, so that they suit any heap. */
    static final long HEAP = Runtime.getRuntime().maxMemory();

    private static final int MOST_BUFFERS = 1 << 24;

    static {
        BuilderSettings.setAccessor(builder -> ((EndpointBuilder<?>) builder).settings());
    }

    private final Set<String> allowedOrigins = new HashSet<>();
    private TlsOptions tls = TlsOptions.NONE;
    private Dialect dialect = Dialect.UNIENV.withMaxElements(HEAP / 256);
    private int maxDepth = DEFAULT_DEPTH;
    private DocumentFormat documents = DocumentFormat.BINARY;
    private Duration connectTimeout = Duration.ofSeconds(20);
    private Duration maxSilence = Duration.ofSeconds(25);
    private Duration closeGrace = Duration.ofSeconds(5);
    private int maxCallsInFlight = 200_000;
    private int maxCallDepth = 512;
    private int maxConnections = 20_000;
    private int maxHandshakes = (int) Math.max(64, Math.min(8192, HEAP >> 18));
    private @Nullable Token token;
    private boolean allowsAnyone;
    private boolean allowsCompressedArrays;
    private long maxQueuedBytes = HEAP / 4;
    private @Nullable Duration waitForServer;
    private long maxUnfinishedBytes = HEAP / 4 * 3;

    /** For the builders of Yonder's own modules. */
    protected EndpointBuilder() {}

    /**
     * Sets a secret of at least 16 characters that both ends must prove to have; it is never sent. White space around it
     * is ignored. It does not encrypt: on a network that others can tap, use {@code tls://} as well.
     */
    public B token(String secret) {
        token = new Token(secret);
        return self();
    }

    /** Lets a server listen beyond loopback with neither a token nor client certificates, open to all who reach it. */
    public B allowAnyoneOnTheNetwork() {
        allowsAnyone = true;
        return self();
    }

    /** Limits connecting, and the handshake after it. The default is 20 s. */
    public B connectTimeout(Duration limit) {
        connectTimeout = positive(limit, "connectTimeout");
        return self();
    }

    /**
     * Has {@code connect} try again, for this long, while the server is not up. A refusal, such as of a wrong token,
     * still comes at once. By default it tries once.
     */
    public B waitForServer(Duration limit) {
        waitForServer = positive(limit, "waitForServer");
        return self();
    }

    /** Ends a connection whose peer has sent nothing, not even a heartbeat, for this long. The default is 25 s. */
    public B maxSilence(Duration limit) {
        maxSilence = positive(limit, "maxSilence");
        return self();
    }

    /** Sets how long {@code close()} waits for running calls. The default is 5 s. */
    public B closeGrace(Duration grace) {
        if (grace.isNegative()) {
            throw new IllegalArgumentException("closeGrace must not be negative, but is " + grace);
        }
        closeGrace = grace;
        return self();
    }

    /** Limits one message, arrays included. The default is 256 MiB, and the least 16 KiB. */
    public B maxFrameSize(long bytes) {
        dialect = dialect.withMaxFrameSize(atLeast(LinkOptions.SMALLEST_FRAME, bytes, "maxFrameSize"));
        return self();
    }

    /**
     * Limits the values in one message, of which an array of numbers is one. The default is one for each 256 bytes of
     * heap, since a decoded value can take 100.
     */
    public B maxElements(long count) {
        dialect = dialect.withMaxElements(atLeast(LinkOptions.FEWEST_ELEMENTS, count, "maxElements"));
        return self();
    }

    /**
     * Limits the nesting of values between Yonder peers. The default is 512 levels, of which a record takes two, and the
     * least 64.
     */
    public B maxDepth(int levels) {
        maxDepth = (int) atLeast(Dialect.UNIENV.maxDepth(), levels, "maxDepth");
        return self();
    }

    /** Limits the digits of a number in JSON. The default is 4,300. */
    public B maxNumberLength(int digits) {
        dialect = dialect.withMaxNumberLength(digits);
        return self();
    }

    /** Limits the unanswered calls that one connection may have made to this end. The default is 200,000. */
    public B maxCallsInFlight(int count) {
        maxCallsInFlight = positive(count, "maxCallsInFlight");
        return self();
    }

    /** Limits how deep calls and callbacks nest. The default is 512. */
    public B maxCallDepth(int levels) {
        maxCallDepth = positive(levels, "maxCallDepth");
        return self();
    }

    /** Limits a server's clients that have completed the handshake. The default is 20,000. */
    public B maxConnections(int count) {
        maxConnections = positive(count, "maxConnections");
        return self();
    }

    /**
     * Limits a server's connections that are still in the handshake; the oldest makes way for a new one. The default is
     * four for each MiB of heap, from 64 to 8,192.
     */
    public B maxHandshakes(int count) {
        maxHandshakes = positive(count, "maxHandshakes");
        return self();
    }

    /** Limits the memory that all half-received messages hold together. The default is three quarters of the heap. */
    public B maxUnfinishedBytes(long bytes) {
        maxUnfinishedBytes = positive(bytes, "maxUnfinishedBytes");
        return self();
    }

    /**
     * Limits the memory of the calls that wait their turn, and likewise of the answers that peers have not read. The
     * default is a quarter of the heap.
     */
    public B maxQueuedBytes(long bytes) {
        maxQueuedBytes = positive(bytes, "maxQueuedBytes");
        return self();
    }

    /** Has a server decode JPEG and LZ4 arrays, with which a few bytes can ask for a lot of work. A client always does. */
    public B allowCompressedArrays() {
        allowsCompressedArrays = true;
        return self();
    }

    /**
     * Sets the format to offer to Yonder peers. The default is binary; JSON can be read in a packet capture. With a peer
     * that lacks a format from {@link DocumentFormat#of}, the connection falls back to a built-in one.
     */
    public B documents(DocumentFormat format) {
        documents = format;
        return self();
    }

    /**
     * Has arrays with a shape arrive as the backend's type, which can then be sent as it is. The default is
     * {@link ArrayBackend#heap}; a null device is the backend's default.
     */
    public B arrayBackend(ArrayBackend backend, @Nullable String device) {
        dialect = dialect.withBackend(new DeferredBackend(backend), device);
        return self();
    }

    /**
     * Lets the web pages of an origin, such as {@code https://example.org}, connect to a {@code ws://} server. By default
     * none may, since any page that the user opens could otherwise reach a server on loopback.
     */
    public B allowOrigin(String origin) {
        allowedOrigins.add(WebOrigins.normalize(origin));
        return self();
    }

    /**
     * Sets what this end shows on {@code tls://}: a PEM file with its certificate and any intermediate ones, and one with
     * its unencrypted PKCS#8 key (RSA, EC or Ed25519). They may be the same file.
     */
    public B tlsIdentity(Path certificates, Path privateKey) {
        tls = tls.withIdentity(certificates, privateKey);
        return self();
    }

    /** Trusts the authorities in a PEM file, and no others. By default a client trusts those that the JDK does. */
    public B tlsTrust(Path certificates) {
        tls = tls.withTrusted(certificates);
        return self();
    }

    /** Takes identity and trust from {@code context} instead of PEM files. A client still verifies the host name. */
    public B tlsContext(SSLContext context) {
        tls = tls.withContext(context);
        return self();
    }

    /** Has a {@code tls://} server admit only clients that show a certificate which it trusts. */
    public B requireClientCertificates() {
        tls = tls.requiringClientCertificates();
        return self();
    }

    /** Returns the options as the link takes them. */
    LinkOptions linkOptions() {
        // Between our own peers the frame's size bounds the number of arrays in it well enough.
        Dialect own =
                dialect.withMaxDepth(maxDepth).withMaxBuffers(MOST_BUFFERS).withDocuments(documents);
        return new LinkOptions(
                new TransportOptions(connectTimeout, Set.copyOf(allowedOrigins), tls),
                new Admission(token, allowsAnyone, maxConnections, maxHandshakes),
                dialect,
                own,
                maxSilence,
                closeGrace,
                maxCallsInFlight,
                maxCallDepth,
                maxUnfinishedBytes,
                maxQueuedBytes,
                allowsCompressedArrays);
    }

    /** Runs {@code connect}, and again for as long as {@link #waitForServer} says. */
    <T> T onceServerIsUp(Supplier<T> connect) {
        return settings().onceServerIsUp(connect);
    }

    private BuilderSettings settings() {
        return new BuilderSettings(linkOptions(), waitForServer);
    }

    /** How long a call waits for a connection that is being replaced. */
    Duration patienceForServer() {
        return waitForServer != null ? waitForServer : connectTimeout;
    }

    private static long atLeast(long least, long value, String name) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
        }
        return value;
    }

    static int positive(int value, String name) {
        return (int) positive((long) value, name);
    }

    static long positive(long value, String name) {
        if (value < 1) {
            throw new IllegalArgumentException(name + " must be positive, but is " + value);
        }
        return value;
    }

    /** Returns {@code value}, the option {@code name}, if it is above zero. */
    protected static Duration positive(Duration value, String name) {
        if (value.isNegative() || value.isZero()) {
            throw new IllegalArgumentException(name + " must be positive, but is " + value);
        }
        return value;
    }

    @SuppressWarnings("unchecked") // B is the subclass, by its bound.
    private B self() {
        return (B) this;
    }
}
