/** What runs inside a measured process. */
@NullMarked
package dev.yonder.bench.child;

import org.jspecify.annotations.NullMarked;
