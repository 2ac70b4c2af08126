/** What is known of the JDK's own classes, which no agent changes: which can be extended, and how to copy the others. */
@NullMarked
package dev.yonder.objects.jdk;

import org.jspecify.annotations.NullMarked;
