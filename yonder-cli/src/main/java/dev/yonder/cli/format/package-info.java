/** Reads and writes JSON and NumPy files. */
@NullMarked
package dev.yonder.cli.format;

import org.jspecify.annotations.NullMarked;
