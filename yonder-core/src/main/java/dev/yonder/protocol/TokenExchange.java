package dev.yonder.protocol;

import dev.yonder.api.RefusedException;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code auth} fields of two hellos and their answers, in which both ends of one link prove the token. The client
 * goes first, so that a stranger gets nothing from a server to try guesses against.
 */
public final class TokenExchange {
    public static final String FIELD = "auth";

    private static final String NONCE = "nonce";
    private static final String CHALLENGE = "challenge";
    private static final String PROOF = "proof";
    private static final String CLIENT = "client";
    private static final String SERVER = "server";

    private final Token token;

    // The server's side, which belongs to the reader. A challenge is good for one proof.
    private String nonce = "";
    private @Nullable String challenge;
    private boolean isProved;

    public TokenExchange(Token token) {
        this.token = token;
    }

    /** The client's side. {@code hello} sends an {@code auth} field, and returns the answer. */
    public void prove(Function<Map<String, String>, Map<String, @Nullable Object>> hello) {
        String own = Token.newNonce();
        if (!(part(hello.apply(Map.of(NONCE, own)), CHALLENGE) instanceof String theirs && Token.isNonce(theirs))) {
            throw new RefusedException("this client has a token, but the server has none, so it may not be the server"
                    + " that is meant; give both the same token, or neither");
        }
        Map<String, @Nullable Object> answer = hello.apply(Map.of(PROOF, token.proof(CLIENT, own, theirs)));
        if (!token.isProvedBy(part(answer, PROOF), SERVER, own, theirs)) {
            throw new RefusedException("the server failed to prove that it has the token; it may be an impostor");
        }
    }

    /** The server's side: whether the client has proved the token. */
    public boolean isProved() {
        return isProved;
    }

    /**
     * The server's side, for each hello until then. Returns its own {@code auth} field.
     *
     * @throws RefusedException if the client has no token, or another
     */
    public Map<String, String> check(Map<String, ?> hello) {
        String asked = challenge;
        challenge = null;
        if (part(hello, NONCE) instanceof String theirs && Token.isNonce(theirs)) {
            nonce = theirs;
            challenge = Token.newNonce();
            return Map.of(CHALLENGE, challenge);
        }
        if (asked == null) {
            throw new RefusedException(
                    "the server requires a token, and the client has none; set the same token on it");
        }
        if (!token.isProvedBy(part(hello, PROOF), CLIENT, nonce, asked)) {
            throw new RefusedException("the token is wrong: the client's is not the server's");
        }
        isProved = true;
        return Map.of(PROOF, token.proof(SERVER, nonce, asked));
    }

    private static @Nullable Object part(Map<String, ?> hello, String name) {
        return hello.get(FIELD) instanceof Map<?, ?> auth ? auth.get(name) : null;
    }
}
