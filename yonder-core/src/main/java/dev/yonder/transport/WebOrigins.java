package dev.yonder.transport;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** The origins of web pages. */
public final class WebOrigins {
    private WebOrigins() {}

    /** Spells an origin as a browser sends it: in lower case, with no default port and no closing slash. */
    public static String normalize(String origin) {
        String advice =
                "allowOrigin takes a scheme, a host and perhaps a port, like https://example.org:8443, but got \""
                        + origin + "\"";
        try {
            URI uri = new URI(origin.toLowerCase(Locale.ROOT).replaceFirst("/$", ""));
            String bare = uri.getScheme() + "://" + uri.getHost();
            String withPort = uri.getPort() < 0 ? bare : bare + ":" + uri.getPort();
            if (!uri.toString().equals(withPort)) {
                throw new IllegalArgumentException(advice);
            }
            return withPort.matches("http://.*:80|https://.*:443") ? bare : withPort;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(advice, e);
        }
    }
}
