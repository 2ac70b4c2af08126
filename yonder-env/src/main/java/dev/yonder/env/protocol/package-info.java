/** How resources, results, images and errors are written in UniEnv's remote protocol. */
@NullMarked
package dev.yonder.env.protocol;

import org.jspecify.annotations.NullMarked;
