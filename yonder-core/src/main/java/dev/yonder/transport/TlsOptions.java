package dev.yonder.transport;

import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** An endpoint's settings for {@code tls://}, as given: nothing is read or loaded until that scheme is used. */
public record TlsOptions(
        @Nullable Path certificates,
        @Nullable Path privateKey,
        @Nullable Path trusted,
        @Nullable SSLContext context,
        boolean requiresClientCertificates) {
    public static final TlsOptions NONE = new TlsOptions(null, null, null, null, false);

    public TlsOptions withIdentity(Path ownCertificates, Path ownKey) {
        return new TlsOptions(ownCertificates, ownKey, trusted, context, requiresClientCertificates);
    }

    public TlsOptions withTrusted(Path authorities) {
        return new TlsOptions(certificates, privateKey, authorities, context, requiresClientCertificates);
    }

    public TlsOptions withContext(SSLContext given) {
        return new TlsOptions(certificates, privateKey, trusted, given, requiresClientCertificates);
    }

    public TlsOptions requiringClientCertificates() {
        return new TlsOptions(certificates, privateKey, trusted, context, true);
    }

    /** Whoever asked for TLS must not get a plain socket on the network through a slip in the address. */
    public void checkHonouredBy(Address address) {
        boolean asked = certificates != null || trusted != null || context != null || requiresClientCertificates;
        if (asked && !address.scheme().equals("tls")) {
            throw new IllegalArgumentException("TLS options are set, but " + address + " is not encrypted; use tls://"
                    + address.location() + ", or leave the options out");
        }
    }
}
