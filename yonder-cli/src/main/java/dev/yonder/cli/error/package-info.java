/** Failures as the user sees them: one sentence and an exit code. */
@NullMarked
package dev.yonder.cli.error;

import org.jspecify.annotations.NullMarked;
