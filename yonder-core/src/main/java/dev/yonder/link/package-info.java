/** One connection: its set-up, its heartbeats and its end. */
@NullMarked
package dev.yonder.link;

import org.jspecify.annotations.NullMarked;
