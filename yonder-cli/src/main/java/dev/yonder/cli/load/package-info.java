/** Finds or compiles the class that {@code yonder serve} is given. */
@NullMarked
package dev.yonder.cli.load;

import org.jspecify.annotations.NullMarked;
