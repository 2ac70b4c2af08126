/** Yonder alone: each feature through each interface, at sizes ten times apart. */
@NullMarked
package dev.yonder.bench.wide;

import org.jspecify.annotations.NullMarked;
