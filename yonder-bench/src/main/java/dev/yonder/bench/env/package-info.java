/** Yonder's environments and wire format against UniEnv's Python package. */
@NullMarked
package dev.yonder.bench.env;

import org.jspecify.annotations.NullMarked;
