/** Remote calls: the same workloads on Yonder and on each peer. */
@NullMarked
package dev.yonder.bench.calls;

import org.jspecify.annotations.NullMarked;
