package dev.yonder.api;

import java.io.Serializable;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Code to run in a worker: a lambda, a method reference, a record, or a class whose fields are all final. What it has
 * captured crosses as a call's arguments do. It is {@link Serializable} only so that a lambda's method can be found;
 * Java serialization is never used.
 *
 * @param <R> the type of its result
 */
@FunctionalInterface
public interface Task<R extends @Nullable Object> extends Callable<R>, Serializable {}
