package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.RefusedException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

final class Refusals {
    private Refusals() {}

    /** Asserts that {@code call} is refused, with all of {@code words} in the message. */
    static void assertRefused(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOf(RefusedException.class).hasMessageContainingAll(words);
    }
}
