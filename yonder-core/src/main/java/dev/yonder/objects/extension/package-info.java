/** Subclasses whose overriding methods are written in another language, such as a Python class that extends a Java one. */
@NullMarked
package dev.yonder.objects.extension;

import org.jspecify.annotations.NullMarked;
