/** The values of the wire format that the JDK has no type for. */
@NullMarked
package dev.yonder.wire.value;

import org.jspecify.annotations.NullMarked;
