/** Calls as Micrometer observations. */
@NullMarked
package dev.yonder.micrometer;

import org.jspecify.annotations.NullMarked;
