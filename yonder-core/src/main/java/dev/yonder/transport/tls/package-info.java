/** The {@code tls://} transport. */
@NullMarked
package dev.yonder.transport.tls;

import org.jspecify.annotations.NullMarked;
