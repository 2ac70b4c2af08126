package dev.yonder.api;

import java.io.Serializable;
import java.util.function.Function;

/**
 * One direction of an adapter. A lambda or method reference of this type that captures nothing goes to the workers of
 * its builder. Like a {@link Task}, it is {@link Serializable} only so that its method can be found.
 *
 * @param <A> what it converts
 * @param <B> what that becomes
 */
@FunctionalInterface
public interface Conversion<A, B> extends Function<A, B>, Serializable {}
