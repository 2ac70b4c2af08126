package dev.yonder.transport;

import java.io.IOException;

/** This end's own keys or certificates cannot be used, whatever the network and the peer do. */
public final class TlsSetupException extends IOException {
    public TlsSetupException(Exception cause) {
        super("TLS cannot be set up: " + cause.getMessage(), cause);
    }
}
