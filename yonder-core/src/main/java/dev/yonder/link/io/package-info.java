/** Who reads a link and who writes it. It knows nothing of calls. */
@NullMarked
package dev.yonder.link.io;

import org.jspecify.annotations.NullMarked;
