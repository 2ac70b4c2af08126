/** Turns the words of a command line into a call of a remote member. */
@NullMarked
package dev.yonder.cli.call;

import org.jspecify.annotations.NullMarked;
