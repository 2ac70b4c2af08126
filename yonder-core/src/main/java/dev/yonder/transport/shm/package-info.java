/** The {@code shm://} transport: two ring buffers in shared memory. */
@NullMarked
package dev.yonder.transport.shm;

import org.jspecify.annotations.NullMarked;
