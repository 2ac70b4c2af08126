/** Workers: child JVMs that hold one object each. */
@NullMarked
package dev.yonder.spawn;

import org.jspecify.annotations.NullMarked;
