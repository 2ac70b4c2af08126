package dev.yonder.bench.child;

/** A workload, ready to run. */
public interface Load {
    /** Makes calls until the lap is over, and records each. */
    void run(Lap lap) throws Exception;

    /** Returns the load of one thread that makes one call after another. */
    static Load of(Lap.Call call) {
        return lap -> lap.repeat(call);
    }

    /** Fails the workload, which then has no figures, unless a result is right. */
    static void check(boolean right, String what) {
        if (!right) {
            throw new IllegalStateException("wrong result: " + what);
        }
    }
}
