/** Starts, places and times processes. It needs Linux, for {@code /proc} and {@code taskset}. */
@NullMarked
package dev.yonder.bench.harness;

import org.jspecify.annotations.NullMarked;
