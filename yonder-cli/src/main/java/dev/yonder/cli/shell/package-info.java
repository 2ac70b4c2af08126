/** The language of {@code yonder shell}, and its completion. */
@NullMarked
package dev.yonder.cli.shell;

import org.jspecify.annotations.NullMarked;
