/** Makes the everyday values of a peer without Java's types into those that a signature declares. */
@NullMarked
package dev.yonder.objects.convert;

import org.jspecify.annotations.NullMarked;
