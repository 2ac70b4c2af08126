/** The one pipeline that every outgoing call takes. */
@NullMarked
package dev.yonder.objects.call;

import org.jspecify.annotations.NullMarked;
