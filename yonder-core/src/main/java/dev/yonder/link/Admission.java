package dev.yonder.link;

import dev.yonder.protocol.Token;
import dev.yonder.transport.Address;
import java.net.UnknownHostException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who gets in, and how many. The builder's methods describe the settings. */
public record Admission(@Nullable Token token, boolean allowsAnyone, int maxConnections, int maxHandshakes) {
    private static final Set<String> LOCAL_SCHEMES = Set.of("unix", "shm", "memory");

    /** Has a type so that the command line can give the advice in terms of its own options. */
    public static final class Unguarded extends IllegalArgumentException {
        private Unguarded(String message) {
            super(message);
        }
    }

    /** Refuses to trust whoever is at the other end of a network address, where even loopback is open to other users. */
    public void checkTrust(Address address, boolean usesCertificates) {
        if (token == null
                && !(usesCertificates && address.scheme().equals("tls"))
                && !LOCAL_SCHEMES.contains(address.scheme())) {
            throw new Unguarded("trustPeers() on " + address + " would let other users run any code as this one."
                    + " Set token(...) at both ends, or use tls:// with client certificates, or use unix://");
        }
    }

    /** Refuses an address on which other machines would get in unasked. */
    void checkGuards(Address address, boolean requiresCertificates) throws UnknownHostException {
        boolean guarded =
                token != null || (requiresCertificates && address.scheme().equals("tls"));
        if (guarded
                || allowsAnyone
                || LOCAL_SCHEMES.contains(address.scheme())
                || address.socketAddress().getAddress().isLoopbackAddress()) {
            return;
        }
        throw new Unguarded("Serving on " + address + " would let in anyone who can reach this machine."
                + " Listen on 127.0.0.1; or on the builder set token(...), or requireClientCertificates() with tls://;"
                + " or say that it is meant, with allowAnyoneOnTheNetwork()");
    }
}
