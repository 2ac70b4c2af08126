package dev.yonder.transport.tls;

import dev.yonder.protocol.PeerText;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/** Puts the cause and the remedy before the JDK's own words, which are all that tells most of these cases apart. */
final class TlsFailures {
    private TlsFailures() {}

    static String explain(SSLException failure, SSLEngine engine) {
        String detail = PeerText.printable(failure.getMessage());
        return cause(failure, detail, engine) + " (" + detail + ")";
    }

    private static String cause(SSLException failure, String detail, SSLEngine engine) {
        boolean isClient = engine.getUseClientMode();
        String peer = isClient ? "the server" : "the client";
        if (has(failure, CertificateExpiredException.class) || has(failure, CertificateNotYetValidException.class)) {
            return peer + "'s certificate has expired or is not yet valid";
        }
        if (has(failure, CertificateException.class)) {
            return detail.matches(".*No (subject alternative|name matching).*")
                    ? "the server's certificate is not for the host name " + engine.getPeerHost()
                            + "; connect by a name that it lists"
                    : peer + "'s certificate is not trusted; name its authority in tlsTrust";
        }
        if (detail.matches(".*Received fatal alert: .*(certificate|unknown_ca).*")) {
            return isClient
                    ? "the server requires a client certificate that is valid and from an authority it trusts;"
                            + " give one with tlsIdentity"
                    : "the client rejected this server's certificate";
        }
        if (detail.matches(".*Empty (client|server)? ?certificate chain.*")) {
            return "the client certificate that requireClientCertificates asks for is missing";
        }
        return detail.contains("Unrecognized") ? peer + " does not speak TLS" : "TLS failed";
    }

    private static boolean has(Throwable failure, Class<?> kind) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (kind.isInstance(cause)) {
                return true;
            }
        }
        return false;
    }
}
