/** Helpers that the other packages share: arithmetic on shapes, and text for error messages. */
@NullMarked
package dev.yonder.wire.util;

import org.jspecify.annotations.NullMarked;
