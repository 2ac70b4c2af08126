package dev.yonder.transport;

import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;

/** A parsed {@code scheme://location}. The transport decides what the location means. */
public record Address(String scheme, String location) {
    public static Address parse(String text) {
        int separator = text.indexOf("://");
        if (separator <= 0 || separator + 3 == text.length()) {
            throw new IllegalArgumentException("\"" + text
                    + "\" is not an address; write it like tcp://127.0.0.1:7000, unix:///tmp/app.sock or memory://app");
        }
        return new Address(text.substring(0, separator), text.substring(separator + 3));
    }

    /** Reads the location as {@code host:port}, and resolves the host. */
    public InetSocketAddress socketAddress() throws UnknownHostException {
        InetSocketAddress resolved = new InetSocketAddress(host(), port());
        if (resolved.isUnresolved()) {
            throw new UnknownHostException("unknown host " + host());
        }
        return resolved;
    }

    /** Returns the host of {@code host:port}, an IPv6 address without its brackets. */
    public String host() {
        return location.substring(0, colon()).replace("[", "").replace("]", "");
    }

    public int port() {
        return Integer.parseInt(authority().substring(colon() + 1));
    }

    public Address withPort(int port) {
        return new Address(scheme, location.substring(0, colon() + 1) + port);
    }

    /** Reads the location as a file's path. */
    public Path path() {
        return Path.of(location);
    }

    /** The location without the path, which only WebSocket addresses have. */
    private String authority() {
        int slash = location.indexOf('/');
        return slash >= 0 && (scheme.equals("ws") || slash == location.length() - 1)
                ? location.substring(0, slash)
                : location;
    }

    /** Where the port begins. {@code URI} would not do: it refuses the underscores that containers' names have. */
    private int colon() {
        String authority = authority();
        int colon = authority.lastIndexOf(':');
        if (!authority.matches("(\\[[\\w:.%]+]|[\\w.-]+):\\d{1,5}")
                || Integer.parseInt(authority.substring(colon + 1)) > 0xFFFF) {
            throw new IllegalArgumentException(
                    this + " needs a host and a port and nothing else, like " + scheme + "://127.0.0.1:7000");
        }
        return colon;
    }

    @Override
    public String toString() {
        return scheme + "://" + location;
    }
}
