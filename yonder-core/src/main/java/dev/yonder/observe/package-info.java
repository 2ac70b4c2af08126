/** Seeing calls: interceptors, metadata, the call log and Flight Recorder events. */
@NullMarked
package dev.yonder.observe;

import org.jspecify.annotations.NullMarked;
