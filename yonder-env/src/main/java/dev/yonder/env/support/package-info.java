/** What batches, servers and clients share. It uses none of the public types, so that they can use it. */
@NullMarked
package dev.yonder.env.support;

import org.jspecify.annotations.NullMarked;
