package dev.yonder.transport.tls;

import dev.yonder.transport.TlsOptions;
import dev.yonder.transport.TlsSetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** Makes the context that an endpoint's options describe. */
final class TlsContexts {
    /** The stores never leave memory. */
    private static final char[] NO_PASSWORD = {};

    private TlsContexts() {}

    static SSLContext of(TlsOptions options) throws IOException {
        Path certificates = options.certificates();
        Path key = options.privateKey();
        Path trusted = options.trusted();
        boolean hasFiles = certificates != null || trusted != null;
        if (options.context() != null) {
            if (hasFiles) {
                throw new IllegalArgumentException("tlsContext replaces tlsIdentity and tlsTrust; give it or them");
            }
            return options.context();
        }
        try {
            if (!hasFiles) {
                return SSLContext.getDefault();
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    certificates != null && key != null ? identity(certificates, key) : null,
                    trusted != null ? trust(trusted) : null,
                    null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new TlsSetupException(e);
        }
    }

    private static KeyManager[] identity(Path certificateFile, Path keyFile)
            throws IOException, GeneralSecurityException {
        List<X509Certificate> certificates = Pem.certificates(certificateFile);
        PrivateKey key = Pem.privateKey(keyFile);
        for (X509Certificate certificate : certificates) {
            if (belongsTo(key, certificate)) {
                KeyStore store = emptyStore();
                store.setKeyEntry("own", key, NO_PASSWORD, chain(certificate, certificates));
                KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
                factory.init(store, NO_PASSWORD);
                return factory.getKeyManagers();
            }
        }
        throw new IOException("the key in " + keyFile + " belongs to no certificate in " + certificateFile);
    }

    private static boolean belongsTo(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        byte[] message = certificate.getEncoded();
        signature.initSign(key);
        signature.update(message);
        byte[] proof = signature.sign();
        try {
            signature.initVerify(certificate.getPublicKey());
            signature.update(message);
            return signature.verify(proof);
        } catch (InvalidKeyException | SignatureException anotherKind) {
            return false;
        }
    }

    /** Follows the issuers from {@code own} up, whatever order the file has them in. */
    private static X509Certificate[] chain(X509Certificate own, List<X509Certificate> all) {
        List<X509Certificate> chain = new ArrayList<>(List.of(own));
        for (int i = 0; i < chain.size(); i++) {
            var issuer = chain.get(i).getIssuerX500Principal();
            all.stream()
                    .filter(other -> other.getSubjectX500Principal().equals(issuer) && !chain.contains(other))
                    .findFirst()
                    .ifPresent(chain::add);
        }
        return chain.toArray(X509Certificate[]::new);
    }

    private static TrustManager[] trust(Path file) throws IOException, GeneralSecurityException {
        KeyStore store = emptyStore();
        for (X509Certificate authority : Pem.certificates(file)) {
            store.setCertificateEntry("authority " + store.size(), authority);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }

    private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }
}
