package dev.yonder.transport;

import java.time.Duration;
import java.util.Set;

/**
 * The endpoint's settings that transports need. The builder's methods describe them.
 *
 * @param allowedOrigins as {@link WebOrigins#normalize} spells them
 */
public record TransportOptions(Duration connectTimeout, Set<String> allowedOrigins, TlsOptions tls) {}
