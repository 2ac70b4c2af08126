/** Programs to learn from. */
@NullMarked
package dev.yonder.examples;

import org.jspecify.annotations.NullMarked;
