/** Implements {@code EnvBuilder}, which starts servers and clients. */
@NullMarked
package dev.yonder.env.builder;

import org.jspecify.annotations.NullMarked;
