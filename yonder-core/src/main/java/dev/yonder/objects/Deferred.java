package dev.yonder.objects;

import org.jspecify.annotations.Nullable;

/** Calls that a thread has made, but that may not have run yet. Its next call anywhere else must not overtake them. */
abstract class Deferred {
    private static final ThreadLocal<@Nullable Deferred> LATEST = new ThreadLocal<>();

    /** Spares programs that never defer a call the thread-local. A thread always sees its own write. */
    private static boolean everUsed;

    /**
     * Sees to it that these calls run before one to {@code next}; null for one that has no order with any. They stay
     * the thread's latest until they {@link #retire}.
     */
    abstract void precede(@Nullable Import next);

    /** To be called before this thread sends a call to {@code next}. */
    static void before(@Nullable Import next) {
        Deferred latest = everUsed ? LATEST.get() : null;
        if (latest != null) {
            latest.precede(next);
        }
    }

    /** To be called before this thread adds a call to these, which goes to {@code next}. */
    final void becomeLatest(Import next) {
        if (LATEST.get() != this) {
            everUsed = true;
            before(next);
            LATEST.set(this);
        }
    }

    /** Puts these in the place of this thread's latest calls, which they include. */
    final Deferred takeOver() {
        LATEST.set(this);
        return this;
    }

    /** Lets go of these calls, which have all run. */
    final void retire() {
        if (LATEST.get() == this) {
            LATEST.remove();
        }
    }
}
