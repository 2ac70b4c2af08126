package dev.yonder.transport;

import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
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
        URI uri = hostAndPort();
        InetSocketAddress resolved = new InetSocketAddress(uri.getHost(), uri.getPort());
        if (resolved.isUnresolved()) {
            throw new UnknownHostException("unknown host " + uri.getHost());
        }
        return resolved;
    }

    /** Returns the host of {@code host:port}, an IPv6 address without its brackets. */
    String host() {
        return hostAndPort().getHost().replace("[", "").replace("]", "");
    }

    int port() {
        return hostAndPort().getPort();
    }

    public Address withPort(int port) {
        return new Address(scheme, hostAndPort().getHost() + ":" + port);
    }

    /** Reads the location as a file's path. */
    public Path path() {
        return Path.of(location);
    }

    private URI hostAndPort() {
        String advice = this + " needs a host and a port, like " + scheme + "://127.0.0.1:7000";
        try {
            URI uri = new URI(toString());
            if (uri.getHost() == null || uri.getPort() < 0 || uri.getPort() > 0xFFFF) {
                throw new IllegalArgumentException(advice);
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(advice, e);
        }
    }

    @Override
    public String toString() {
        return scheme + "://" + location;
    }
}
