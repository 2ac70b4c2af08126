/** The types that users name. */
@NullMarked
package dev.yonder.api;

import org.jspecify.annotations.NullMarked;
