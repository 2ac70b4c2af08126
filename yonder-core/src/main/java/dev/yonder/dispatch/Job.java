package dev.yonder.dispatch;

import dev.yonder.link.calls.IncomingCall;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A call that is ready to run. {@link #run} answers it and never throws; {@link #toString} names its method. */
public abstract class Job implements Runnable, Guard.Entry {
    /** The partner that is to run it, if any. */
    @Nullable
    Partner partner;

    /** Where a guard passes its turn on to, unless any thread may run it. */
    @Nullable
    Executor ownThread;

    /** What has dispatched it. */
    Scheduler.@Nullable Route route;

    private final IncomingCall call;
    private final DurationEstimate duration;

    protected Job(IncomingCall call, DurationEstimate duration) {
        this.call = call;
        this.duration = duration;
    }

    public final IncomingCall call() {
        return call;
    }

    protected final boolean hasPartner() {
        return partner != null;
    }

    /** Runs a further step of this call, such as that of a resumed coroutine, in turn with the other calls. */
    protected final void resume(Runnable step) {
        Objects.requireNonNull(route).resume(this, step);
    }

    protected abstract boolean returnsFuture();

    /** False for the library's own requests, which need no partner. */
    protected abstract boolean runsUserCode();

    /** Whether the target is made for concurrent use, and so needs no guard. */
    protected abstract boolean isThreadSafe();

    @Override
    public boolean isObsolete() {
        return partner == null && !call.isQueued();
    }

    @Override
    public final boolean isBrief() {
        return duration.isBrief();
    }

    @Override
    public final Object link() {
        return call.sender();
    }

    @Override
    public boolean isLinkCongested() {
        return call.sender().isCongested();
    }

    @Override
    public final boolean hasOwnThread() {
        return ownThread != null;
    }

    @Override
    public final void postToOwnThread(Runnable work) {
        Objects.requireNonNull(ownThread).execute(work);
    }

    @Override
    public final boolean entersByItself() {
        return partner != null;
    }

    /** Runs it as its call, and now and then notes how long that took. */
    void runTimed() {
        if (duration.isDue()) {
            long start = System.nanoTime();
            call.run(this);
            duration.record(System.nanoTime() - start);
        } else {
            call.run(this);
        }
    }
}
