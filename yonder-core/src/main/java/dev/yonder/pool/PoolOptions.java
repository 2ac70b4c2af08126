package dev.yonder.pool;

import dev.yonder.api.Task;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a pool.
 *
 * @param size the number of workers
 * @param maxQueued how many tasks may wait for a worker
 * @param renewAfter the number of tasks after which a worker is replaced
 * @param initializer what each worker runs before its first task
 * @param callTimeout the limit that the connections set on every call
 */
public record PoolOptions(
        int size,
        int maxQueued,
        long renewAfter,
        @Nullable Task<?> initializer,
        @Nullable Duration callTimeout) {}
