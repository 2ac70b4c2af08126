/** Reports how the types of an API, or of whole libraries, would cross. */
@NullMarked
package dev.yonder.cli.survey;

import org.jspecify.annotations.NullMarked;
