/** Tables as they cross to and from a peer without Java's types: column by column, with numbers and times in arrays. */
@NullMarked
package dev.yonder.objects.tables;

import org.jspecify.annotations.NullMarked;
