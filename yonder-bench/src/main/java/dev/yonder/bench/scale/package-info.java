/** What many connections and a huge array cost. */
@NullMarked
package dev.yonder.bench.scale;

import org.jspecify.annotations.NullMarked;
