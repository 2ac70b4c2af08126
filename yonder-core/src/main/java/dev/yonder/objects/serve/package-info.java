/** Serves a peer's requests on the objects that it holds. */
@NullMarked
package dev.yonder.objects.serve;

import org.jspecify.annotations.NullMarked;
