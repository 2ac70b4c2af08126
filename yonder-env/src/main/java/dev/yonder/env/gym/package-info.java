/**
 * The Java half of Python's {@code yonder.gym}: steps envs as Gymnasium and PettingZoo define it, and packs their
 * results. Python calls the drivers as objects in a worker, and through a server of envs by address.
 */
@NullMarked
package dev.yonder.env.gym;

import org.jspecify.annotations.NullMarked;
