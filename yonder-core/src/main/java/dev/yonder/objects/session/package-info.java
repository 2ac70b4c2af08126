/** Wires the other parts together for each connection, and reconnects. */
@NullMarked
package dev.yonder.objects.session;

import org.jspecify.annotations.NullMarked;
