/** Finds what a call has changed in an array, against a copy of it as it arrived. */
@NullMarked
package dev.yonder.objects.changes;

import org.jspecify.annotations.NullMarked;
