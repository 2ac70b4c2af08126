package dev.yonder.link.io;

/**
 * Tells the timer whether a link has been used since it last looked, so that thousands of idle ones cost it next to
 * nothing. Both flags are read before they are set, which keeps a busy link from writing to them.
 */
public final class Traffic {
    private volatile boolean heard;
    private volatile boolean used;

    /** Bytes have arrived. */
    public void noteHeard() {
        if (!heard) {
            heard = true;
        }
    }

    /** To be called <em>after</em> a call or a frame other than a heartbeat was added to the link. */
    public void noteUsed() {
        if (!used) {
            used = true;
        }
    }

    /** The timer. A flag is cleared only if it was seen set, since it may be set just after the look. */
    public boolean takeHeard() {
        boolean was = heard;
        if (was) {
            heard = false;
        }
        return was;
    }

    /** The timer, before it looks into the link. */
    public boolean takeUsed() {
        boolean was = used;
        if (was) {
            used = false;
        }
        return was;
    }
}
