/** Messages on one connection: ids, who reads, deadlines and heartbeats. Knows nothing of objects. */
@NullMarked
package dev.yonder.link;

import org.jspecify.annotations.NullMarked;
