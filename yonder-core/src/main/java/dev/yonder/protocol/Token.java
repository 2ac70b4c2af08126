package dev.yonder.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** A secret that both ends of a link prove to have, without sending it. No method gives it away. */
public final class Token {
    /** Whoever overhears a proof can try guesses against it at leisure, so a short token is none. */
    private static final int SHORTEST = 16;

    private static final int NONCE_BYTES = 32;
    private static final String ALGORITHM = "HmacSHA256";
    private static final SecureRandom RANDOM = new SecureRandom();

    private final byte[] key;

    public Token(String secret) {
        // A token that is read from a file ends in a newline at one end and not at the other.
        String text = secret.strip();
        if (text.length() < SHORTEST) {
            throw new IllegalArgumentException(
                    "a token needs at least " + SHORTEST + " characters; make one with: openssl rand -hex 32");
        }
        this.key = text.getBytes(UTF_8);
    }

    static String newNonce() {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        return HexFormat.of().formatHex(nonce);
    }

    static boolean isNonce(String text) {
        return text.length() == 2 * NONCE_BYTES && text.chars().allMatch(HexFormat::isHexDigit);
    }

    /** The prover's role is part of a proof, so that neither end's can be played back to it. */
    public String proof(String role, String nonce, String challenge) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            String signed = String.join(" ", "yonder", role, nonce, challenge);
            return HexFormat.of().formatHex(mac.doFinal(signed.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }

    boolean isProvedBy(@Nullable Object shown, String role, String nonce, String challenge) {
        return shown instanceof String text
                && MessageDigest.isEqual(proof(role, nonce, challenge).getBytes(UTF_8), text.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "(a token)";
    }
}
