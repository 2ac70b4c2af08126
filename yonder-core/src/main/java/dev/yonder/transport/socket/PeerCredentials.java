package dev.yonder.transport.socket;

import java.io.IOException;
import java.nio.channels.Channel;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import jdk.net.ExtendedSocketOptions;

/** What the kernel knows of the other end of a unix socket. */
public final class PeerCredentials {
    private PeerCredentials() {}

    /** Empty for any other channel, and for one that is closed. */
    public static Optional<String> userOf(Channel channel) {
        try {
            return channel instanceof SocketChannel socket
                            && socket.supportedOptions().contains(ExtendedSocketOptions.SO_PEERCRED)
                    ? Optional.of(socket.getOption(ExtendedSocketOptions.SO_PEERCRED)
                            .user()
                            .getName())
                    : Optional.empty();
        } catch (IOException closed) {
            return Optional.empty();
        }
    }
}
