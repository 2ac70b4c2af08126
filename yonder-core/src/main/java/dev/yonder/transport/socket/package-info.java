/** The transports over the system's sockets and pipes: {@code tcp://}, {@code unix://} and {@code memory://}. */
@NullMarked
package dev.yonder.transport.socket;

import org.jspecify.annotations.NullMarked;
