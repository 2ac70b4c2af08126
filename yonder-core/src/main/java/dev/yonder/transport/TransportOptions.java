package dev.yonder.transport;

import java.time.Duration;

/** The endpoint's settings that transports need. */
public record TransportOptions(Duration connectTimeout, long maxFrameSize) {}
