/** Decides, from a class's fields and code, whether a copy of an instance does all that the instance would. */
@NullMarked
package dev.yonder.objects.immutable;

import org.jspecify.annotations.NullMarked;
