/** Turns values into frames and back. Start at {@link dev.yonder.wire.Wire}. */
@NullMarked
package dev.yonder.wire;

import org.jspecify.annotations.NullMarked;
