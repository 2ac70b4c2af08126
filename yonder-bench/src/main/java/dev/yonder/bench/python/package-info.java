/** Yonder's Python package against JPype, Py4J, RPyC and invisibles. */
@NullMarked
package dev.yonder.bench.python;

import org.jspecify.annotations.NullMarked;
