/** The JDK's value types, to plain data and back. */
@NullMarked
package dev.yonder.objects.values;

import org.jspecify.annotations.NullMarked;
