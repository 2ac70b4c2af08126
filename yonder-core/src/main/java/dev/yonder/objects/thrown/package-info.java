/** Exceptions, to plain data and back. */
@NullMarked
package dev.yonder.objects.thrown;

import org.jspecify.annotations.NullMarked;
