/** Threads, the timer, deadlines, and ways of waiting. */
@NullMarked
package dev.yonder.concurrent;

import org.jspecify.annotations.NullMarked;
