/** Boxing and unboxing: Java values to wire values, and back. */
@NullMarked
package dev.yonder.objects.marshal;

import org.jspecify.annotations.NullMarked;
