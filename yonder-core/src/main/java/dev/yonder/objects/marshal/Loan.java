package dev.yonder.objects.marshal;

import dev.yonder.objects.changes.Pristine;
import dev.yonder.objects.types.JavaType;
import org.jspecify.annotations.Nullable;

/**
 * An array or buffer that is an argument, as either end sees it.
 *
 * @param object the caller's original, or the callee's copy
 * @param element the declared type of its elements
 * @param offset the caller's: where the part that was sent begins
 * @param pristine the callee's: the elements as they arrived
 */
record Loan(
        Long slot,
        Object object,
        JavaType element,
        int offset,
        @Nullable Pristine pristine) {}
