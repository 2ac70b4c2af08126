package dev.yonder.link.io;

/** What a message brings. It may run user code, so it never runs on a thread that holds a read token. */
public interface Work extends Runnable {
    /** Whether it is expected to end sooner than another thread could be woken. */
    default boolean isBrief() {
        return true;
    }

    /** Whether later messages of the same link could be served while it runs. */
    default boolean isParallel() {
        return false;
    }
}
