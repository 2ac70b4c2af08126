package dev.yonder.dispatch;

/** More work of a call whose method has returned. It runs even if the caller has gone, since it may be cleaning up. */
final class LaterStep extends Job {
    private static final DurationEstimate UNKNOWN = new DurationEstimate();

    private final Job first;
    private final Runnable work;

    LaterStep(Job first, Runnable work) {
        super(first.call(), UNKNOWN);
        this.first = first;
        this.work = work;
    }

    @Override
    public void run() {
        work.run();
    }

    @Override
    public boolean isObsolete() {
        return false;
    }

    @Override
    public boolean isLinkCongested() {
        return false;
    }

    @Override
    public String toString() {
        return first.toString();
    }

    @Override
    protected boolean returnsFuture() {
        return true;
    }

    @Override
    protected boolean runsUserCode() {
        return true;
    }

    @Override
    protected boolean isThreadSafe() {
        return first.isThreadSafe();
    }

    @Override
    void runTimed() {
        run();
    }
}
