package dev.yonder.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.CertIOException;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A fresh key and its certificate, which is for 127.0.0.1 and may issue others. Only an EC key can sign here. */
public record Credential(String name, KeyPair keys, X509Certificate certificate) {
    private static final Duration DAY = Duration.ofDays(1);

    public static Credential selfSigned(String name) {
        return make(name, "EC", null, DAY);
    }

    public Credential issue(String subject, String algorithm) {
        return make(subject, algorithm, this, DAY);
    }

    public Credential issueExpired(String subject) {
        return make(subject, "EC", this, DAY.negated());
    }

    public String certificatePem() throws GeneralSecurityException {
        return pem("CERTIFICATE", certificate.getEncoded());
    }

    public String keyPem() {
        return pem("PRIVATE KEY", keys.getPrivate().getEncoded());
    }

    public String bothPem() throws GeneralSecurityException {
        return certificatePem() + keyPem();
    }

    public static String pem(String label, byte[] bytes) {
        String base64 = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(bytes);
        return "-----BEGIN " + label + "-----\n" + base64 + "\n-----END " + label + "-----\n";
    }

    private static Credential make(String name, String algorithm, Credential issuer, Duration timeLeft) {
        try {
            KeyPair keys = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
            var signer = new JcaContentSignerBuilder("SHA256withECDSA")
                    .build((issuer != null ? issuer.keys : keys).getPrivate());
            var built = new JcaX509v3CertificateBuilder(
                            new X500Name("CN=" + (issuer != null ? issuer.name : name)),
                            BigInteger.valueOf(Integer.toUnsignedLong(name.hashCode())),
                            Date.from(Instant.now().minus(DAY.multipliedBy(2))),
                            Date.from(Instant.now().plus(timeLeft)),
                            new X500Name("CN=" + name),
                            keys.getPublic())
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                    .addExtension(
                            Extension.subjectAlternativeName,
                            false,
                            new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                    .build(signer);
            return new Credential(name, keys, new JcaX509CertificateConverter().getCertificate(built));
        } catch (GeneralSecurityException | OperatorCreationException | CertIOException e) {
            throw new IllegalStateException(e);
        }
    }
}
