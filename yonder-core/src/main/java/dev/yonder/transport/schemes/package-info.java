/** Chooses a transport by an address's scheme. */
@NullMarked
package dev.yonder.transport.schemes;

import org.jspecify.annotations.NullMarked;
