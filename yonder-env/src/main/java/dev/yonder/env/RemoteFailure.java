package dev.yonder.env;

import dev.yonder.protocol.PeerText;
import java.util.stream.Collectors;

/**
 * An exception as the server reported it. Where its type has a Java counterpart, such as
 * {@link IllegalArgumentException} for {@code ValueError}, that is thrown, with this as its cause.
 */
public final class RemoteFailure extends RuntimeException {
    private final String type;
    private final String reason;
    private final String traceback;

    /** Creates the failure that a hosted resource throws to give clients a type of its own choice. */
    public RemoteFailure(String type, String reason) {
        this(type, reason, "");
    }

    /** Creates a failure as a server reported it, with the server's stack trace. */
    public RemoteFailure(String type, String reason, String traceback) {
        super(PeerText.printable(type + ": " + reason) + quoted(traceback));
        this.type = type;
        this.reason = reason;
        this.traceback = traceback;
    }

    /** Returns the name of the exception's class, such as {@code ValueError}. */
    public String type() {
        return type;
    }

    /** Returns the exception's own message, as it was sent. */
    public String reason() {
        return reason;
    }

    /** Returns the server's stack trace, as it was sent. */
    public String traceback() {
        return traceback;
    }

    private static String quoted(String traceback) {
        return traceback
                .lines()
                .limit(200)
                .map(line -> "\n    | " + PeerText.printable(line.replace("\t", "    ")))
                .collect(Collectors.joining());
    }
}
