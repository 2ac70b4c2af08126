/** How single items are spelled in a frame: markers, numbers, element types and field names. */
@NullMarked
package dev.yonder.wire.syntax;

import org.jspecify.annotations.NullMarked;
