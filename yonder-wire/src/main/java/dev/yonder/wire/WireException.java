package dev.yonder.wire;

/** A frame is malformed or above a limit, or a value cannot be encoded. */
public class WireException extends RuntimeException {
    /** Creates the exception. */
    public WireException(String message) {
        super(message);
    }

    /** Creates the exception with what led to it. */
    public WireException(String message, Throwable cause) {
        super(message, cause);
    }
}
