/** One-way calls, and chains of dependent calls over a slow link. */
@NullMarked
package dev.yonder.bench.batching;

import org.jspecify.annotations.NullMarked;
