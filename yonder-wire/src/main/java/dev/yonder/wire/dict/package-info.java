/** Dicts whose keys compare as they do in Python. */
@NullMarked
package dev.yonder.wire.dict;

import org.jspecify.annotations.NullMarked;
