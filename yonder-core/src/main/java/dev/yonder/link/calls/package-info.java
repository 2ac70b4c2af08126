/** The calls in flight on a link, in both directions. */
@NullMarked
package dev.yonder.link.calls;

import org.jspecify.annotations.NullMarked;
