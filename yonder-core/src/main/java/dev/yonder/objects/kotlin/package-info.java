/** Kotlin's calling conventions and its coroutines, reached by reflection so that Kotlin is never a dependency. */
@NullMarked
package dev.yonder.objects.kotlin;

import org.jspecify.annotations.NullMarked;
