/** Yonder's Python package against Py4J, RPyC and invisibles. */
@NullMarked
package dev.yonder.bench.python;

import org.jspecify.annotations.NullMarked;
