/**
 * Lets a proxy be a blank instance of its object's class: one on which no constructor has run. It takes two steps.
 *
 * <ol>
 *   <li>As a class is loaded, each use of another object's field becomes a call of an {@link Accessor}, which does
 *       just the same and which the JIT compiler inlines.
 *   <li>When a class gets its first proxy, its methods and the accessors of its fields get a {@link Guard}, which
 *       forwards if the object is a proxy. Code that is already running calls the new accessors too.
 * </ol>
 *
 * <p>No field is added. A proxy's fields stay zero, so a guard tells most local objects by a field that is not.
 */
@NullMarked
package dev.yonder.agent;

import org.jspecify.annotations.NullMarked;
