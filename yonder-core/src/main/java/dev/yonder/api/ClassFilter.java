package dev.yonder.api;

import java.io.Serializable;
import java.util.function.Predicate;

/**
 * Chooses classes. A lambda or method reference of this type that captures nothing goes to the workers of its builder.
 * Like a {@link Task}, it is {@link Serializable} only so that its method can be found.
 */
@FunctionalInterface
public interface ClassFilter extends Predicate<Class<?>>, Serializable {}
