/** Hosts and drives the resources of UniEnv's remote protocol 2. Start at {@link dev.yonder.env.Envs}. */
@NullMarked
package dev.yonder.env;

import org.jspecify.annotations.NullMarked;
