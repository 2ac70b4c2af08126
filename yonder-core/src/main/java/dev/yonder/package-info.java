/** The entry point: {@link dev.yonder.Yonder}. */
@NullMarked
package dev.yonder;

import org.jspecify.annotations.NullMarked;
