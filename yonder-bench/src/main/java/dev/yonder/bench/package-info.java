/** The {@code bench} command, which runs the suites in the packages below. */
@NullMarked
package dev.yonder.bench;

import org.jspecify.annotations.NullMarked;
