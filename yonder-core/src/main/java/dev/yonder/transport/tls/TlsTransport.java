package dev.yonder.transport.tls;

import dev.yonder.transport.Address;
import dev.yonder.transport.ByteBuffers;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.PipeHandshake;
import dev.yonder.transport.TlsOptions;
import dev.yonder.transport.Transport;
import dev.yonder.transport.TransportOptions;
import dev.yonder.transport.socket.TcpTransport;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** {@code tls://host:port}: the JDK's TLS over TCP. */
public final class TlsTransport implements Transport {
    private final Transport tcp = new TcpTransport();

    @Override
    public String scheme() {
        return "tls";
    }

    @Override
    public Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException {
        TlsOptions tls = options.tls();
        if (tls.context() == null && tls.certificates() == null) {
            throw new IllegalArgumentException(
                    "Serving on " + address + " needs a certificate; give it with tlsIdentity or tlsContext");
        }
        if (tls.context() == null && tls.trusted() == null && tls.requiresClientCertificates()) {
            throw new IllegalArgumentException("requireClientCertificates needs tlsTrust to name their authorities;"
                    + " otherwise a certificate from any public authority would get in");
        }
        SSLContext context = TlsContexts.of(tls);
        Supplier<SSLEngine> engines = () -> serverEngine(context, tls.requiresClientCertificates());
        return tcp.listen(address, options, wire -> onAccept.accept(new Handshake(wire, engines).inBackground()));
    }

    @Override
    public Pipe connect(Address address, TransportOptions options) throws IOException {
        SSLEngine engine = TlsContexts.of(options.tls()).createSSLEngine(address.host(), address.port());
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        return new Handshake(tcp.connect(address, options), () -> engine).await(options.connectTimeout());
    }

    private static SSLEngine serverEngine(SSLContext context, boolean requiresClientCertificates) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        if (requiresClientCertificates) {
            engine.setNeedClientAuth(true);
        }
        return engine;
    }

    /** Makes its engine only when it starts, so the accepting thread does none of the work. */
    private static final class Handshake extends PipeHandshake {
        private final Supplier<SSLEngine> engines;
        private @Nullable TlsPipe pipe;

        Handshake(Pipe wire, Supplier<SSLEngine> engines) {
            super(wire);
            this.engines = engines;
        }

        @Override
        protected @Nullable Pipe advance() throws IOException {
            if (pipe == null) {
                SSLEngine engine = engines.get();
                engine.beginHandshake();
                pipe = new TlsPipe(wire, engine);
            }
            boolean finished = pipe.shakeHands();
            send(ByteBuffers.NONE);
            return finished ? pipe : null;
        }
    }
}
