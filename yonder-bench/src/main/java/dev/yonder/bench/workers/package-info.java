/** The suite of worker pools. */
@NullMarked
package dev.yonder.bench.workers;

import org.jspecify.annotations.NullMarked;
