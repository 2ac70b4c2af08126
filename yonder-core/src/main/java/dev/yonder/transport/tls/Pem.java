package dev.yonder.transport.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Reads PEM files. Whatever stands around their blocks is ignored, and no message quotes a block. */
final class Pem {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);
    private static final String PKCS8 = "PRIVATE KEY";

    private record Block(String label, String base64) {
        byte[] bytes() {
            return Base64.getMimeDecoder().decode(base64);
        }
    }

    private Pem() {}

    static List<X509Certificate> certificates(Path file) throws IOException {
        List<X509Certificate> certificates = new ArrayList<>();
        for (Block block : blocks(file, "CERTIFICATE")) {
            try {
                certificates.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(block.bytes())));
            } catch (CertificateException | IllegalArgumentException e) {
                throw new IOException("certificate " + (certificates.size() + 1) + " in " + file + " is damaged", e);
            }
        }
        return certificates;
    }

    static PrivateKey privateKey(Path file) throws IOException, GeneralSecurityException {
        Block block = blocks(file, PKCS8).get(0);
        if (!block.label().equals(PKCS8)) {
            throw new IOException(file + " holds a key of the form \"" + block.label()
                    + "\", but an unencrypted PKCS#8 key is needed; convert it with: openssl pkcs8 -topk8 -nocrypt -in "
                    + file + " -out key.pem");
        }
        for (String algorithm : List.of("RSA", "EC", "EdDSA")) {
            try {
                return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(block.bytes()));
            } catch (InvalidKeySpecException | IllegalArgumentException notThisOne) {
                // The JDK has no way to ask a key for its algorithm.
            }
        }
        throw new IOException("the key in " + file + " is damaged, or is none of RSA, EC and Ed25519");
    }

    /** Returns the blocks whose label ends in {@code kind}, of which there is at least one. */
    private static List<Block> blocks(Path file, String kind) throws IOException {
        String text;
        try {
            text = Files.readString(file, ISO_8859_1);
        } catch (FileSystemException e) {
            throw new IOException(file + (e instanceof NoSuchFileException ? " does not exist" : " cannot be read"), e);
        }
        // Without its zero bytes, what Windows tools save as UTF-16 reads as ASCII.
        List<Block> blocks = BLOCK.matcher(text.replace("\0", ""))
                .results()
                .map(match -> new Block(match.group(1), match.group(2)))
                .filter(block -> block.label().endsWith(kind))
                .toList();
        if (blocks.isEmpty()) {
            throw new IOException(file + " has no block from -----BEGIN " + kind + "----- to -----END " + kind
                    + "-----; for a key store, use tlsContext");
        }
        return blocks;
    }
}
