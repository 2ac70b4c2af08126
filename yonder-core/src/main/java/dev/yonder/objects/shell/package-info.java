/**
 * Proxy classes. A {@link dev.yonder.objects.shell.Shell} is a generated subclass on which no constructor runs, so
 * its fields are empty; an audit of the bytecode makes sure that no code uses them.
 */
@NullMarked
package dev.yonder.objects.shell;

import org.jspecify.annotations.NullMarked;
