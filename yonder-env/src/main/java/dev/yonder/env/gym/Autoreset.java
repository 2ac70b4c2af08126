package dev.yonder.env.gym;

/** What becomes of a copy whose episode has ended. The last three are Gymnasium's modes. */
enum Autoreset {
    /** Nothing, as for a single env: a further step is the env's own business. */
    NONE,
    /** A further step is refused until the caller has reset the copy. */
    DISABLED,
    /** The next step resets it, and ignores its action. */
    NEXT_STEP,
    /** It is reset at once, and its last observation and info are reported apart. */
    SAME_STEP
}
