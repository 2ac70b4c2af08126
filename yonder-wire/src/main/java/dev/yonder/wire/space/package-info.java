/** Spaces: the sets from which observations and actions are drawn. */
@NullMarked
package dev.yonder.wire.space;

import org.jspecify.annotations.NullMarked;
