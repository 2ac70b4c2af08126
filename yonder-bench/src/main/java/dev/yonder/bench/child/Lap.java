package dev.yonder.bench.child;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** One stretch of calls, and the time that each took. Only one thread at a time may use it. */
public final class Lap {
    /** One call, with a check of its result. */
    public interface Call {
        /**
         * Makes the call.
         *
         * @param sequence differs from call to call, so that a stale result is a wrong one
         * @param thorough asks for every element to be checked, which a timed lap cannot afford
         */
        void make(int sequence, boolean thorough) throws Exception;
    }

    private final Histogram latencies = new Histogram(3);
    private long started;
    private long deadline;
    private long pause;
    private boolean thorough;

    /** Forgets the last lap. The memory is kept, so that timing allocates nothing. */
    void start(long nanos, long pauseNanos, boolean checkAll) {
        latencies.reset();
        pause = pauseNanos;
        thorough = checkAll;
        started = System.nanoTime();
        deadline = started + nanos;
    }

    /** Starts this as another thread's share of {@code whole}, which must {@link #add} it afterwards. */
    public void startAsPartOf(Lap whole) {
        start(whole.deadline - System.nanoTime(), whole.pause, whole.thorough);
    }

    /** Makes one call after another, and at least one. */
    public void repeat(Call call) throws Exception {
        repeat(1, call);
    }

    /** The same for bursts of calls that cannot be timed singly. Each call is given an equal share of its burst. */
    public void repeat(int burst, Call call) throws Exception {
        int sequence = (int) (started & 0xffff);
        long before = System.nanoTime();
        boolean more = true;
        while (more) {
            call.make(sequence++, thorough);
            long after = System.nanoTime();
            latencies.recordValueWithCount((after - before) / burst, burst);
            more = after - deadline < 0;
            before = pause == 0 ? after : sleepUntil(before + pause);
        }
    }

    /** Records a call, and returns whether there is time for another. */
    public boolean record(long before, long after) {
        latencies.recordValue(after - before);
        return after - deadline < 0;
    }

    /** Takes in the calls of another thread. */
    public void add(Lap part) {
        latencies.add(part.latencies);
    }

    long elapsed() {
        return System.nanoTime() - started;
    }

    /** Lists {@code nanoseconds:count}. */
    String latencies() {
        List<String> counts = new ArrayList<>();
        latencies
                .recordedValues()
                .forEach(v -> counts.add(v.getValueIteratedTo() + ":" + v.getCountAtValueIteratedTo()));
        return String.join(" ", counts);
    }

    private static long sleepUntil(long time) {
        long now = System.nanoTime();
        while (now - time < 0) {
            LockSupport.parkNanos(time - now);
            now = System.nanoTime();
        }
        return now;
    }
}
