/** What Java's types allow: generics, members, and what a peer may reach or have built. */
@NullMarked
package dev.yonder.objects.types;

import org.jspecify.annotations.NullMarked;
