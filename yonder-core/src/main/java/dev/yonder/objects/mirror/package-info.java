/** Real instances that stand for a peer's objects of the JDK where no proxy can, and how both are kept in step. */
@NullMarked
package dev.yonder.objects.mirror;

import org.jspecify.annotations.NullMarked;
