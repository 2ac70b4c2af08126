/** Fetches and shows what a server offers or returns. */
@NullMarked
package dev.yonder.cli.output;

import org.jspecify.annotations.NullMarked;
