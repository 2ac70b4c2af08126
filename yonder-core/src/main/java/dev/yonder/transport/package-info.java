/** Bytes between two peers: addresses, pipes, and waiting for them. */
@NullMarked
package dev.yonder.transport;

import org.jspecify.annotations.NullMarked;
