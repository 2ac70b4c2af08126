/** Type stubs, from which mypy and editors know the Java classes that Python uses. */
@NullMarked
package dev.yonder.cli.stubs;

import org.jspecify.annotations.NullMarked;
