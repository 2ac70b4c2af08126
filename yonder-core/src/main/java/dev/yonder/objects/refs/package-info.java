/** The objects that each end of a connection holds of the other, and when they are released. */
@NullMarked
package dev.yonder.objects.refs;

import org.jspecify.annotations.NullMarked;
