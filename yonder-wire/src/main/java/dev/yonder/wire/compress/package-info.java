/** The built-in compression of arrays: JPEG and LZ4. */
@NullMarked
package dev.yonder.wire.compress;

import org.jspecify.annotations.NullMarked;
