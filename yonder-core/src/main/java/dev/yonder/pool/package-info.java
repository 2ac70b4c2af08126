/** A pool of workers behind an executor. */
@NullMarked
package dev.yonder.pool;

import org.jspecify.annotations.NullMarked;
