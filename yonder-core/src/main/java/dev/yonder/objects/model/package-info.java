/** What an endpoint knows of types: its options, how each class crosses, and what its peers have described. */
@NullMarked
package dev.yonder.objects.model;

import org.jspecify.annotations.NullMarked;
