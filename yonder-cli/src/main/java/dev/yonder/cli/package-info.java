/** The {@code yonder} command: one class for each subcommand, and the options that they share. */
@NullMarked
package dev.yonder.cli;

import org.jspecify.annotations.NullMarked;
