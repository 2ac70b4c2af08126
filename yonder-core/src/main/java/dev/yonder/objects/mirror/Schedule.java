package dev.yonder.objects.mirror;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Says which mirrors to compare with their last state. Nothing reports a change to one, and comparing all of them before
 * every message would take ever longer. So those that have recently crossed or changed are compared each time, and the
 * others in turn. Work is counted in elements of state.
 */
final class Schedule {
    /** For so many messages after it has crossed or changed, a mirror is recent however many others are. */
    static final int GRACE = 8;

    private static final int RECENT_WORK = 1 << 19;
    private static final int LEAST_WORK = RECENT_WORK / 128;
    private static final int WORK_PER_MESSAGE = 4 * LEAST_WORK;

    /** The least recent first. */
    @GuardedBy("this")
    private final Map<Mirror, Use> recent = new LinkedHashMap<>();

    /** All of them, in the order of their next turns. */
    @GuardedBy("this")
    private final Set<Mirror> turns = new LinkedHashSet<>();

    @GuardedBy("this")
    private long recentWork;

    /** The work that may be spent on turns. A large mirror's turn comes when enough has been saved. */
    @GuardedBy("this")
    private long credit;

    @GuardedBy("this")
    private long messages;

    /** Set once a change was found late, which shows that this program needs all to be compared each time. */
    @GuardedBy("this")
    private boolean comparesAll;

    private volatile boolean isEmpty = true;

    private record Use(long message, int work) {}

    boolean isEmpty() {
        return isEmpty;
    }

    /** Notes that it has crossed or changed. */
    void touch(Mirror mirror) {
        int work = workOf(mirror);
        synchronized (this) {
            leaveRecent(mirror);
            recent.put(mirror, new Use(messages, work));
            recentWork += work;
            turns.add(mirror);
            isEmpty = false;
        }
    }

    synchronized void remove(Mirror mirror) {
        leaveRecent(mirror);
        turns.remove(mirror);
        comparesAll &= turns.size() > recent.size();
        isEmpty = turns.isEmpty();
    }

    /** Whether it was compared before the last message. */
    synchronized boolean isWatched(Mirror mirror) {
        return comparesAll || recent.containsKey(mirror);
    }

    /** Has all compared before each message, for as long as there are more than the recent ones. */
    synchronized void compareAll() {
        comparesAll = true;
    }

    /** Whether it is sure to stay recent for some more messages, at both ends. */
    synchronized boolean isFresh(Mirror mirror) {
        Use use = recent.get(mirror);
        return use != null && messages - use.message < GRACE / 2;
    }

    /** The mirrors to compare before a message is sent. */
    synchronized List<Mirror> beforeMessage() {
        messages++;
        for (Iterator<Use> uses = recent.values().iterator(); recentWork > RECENT_WORK; ) {
            Use oldest = uses.next();
            if (messages - oldest.message <= GRACE) {
                break;
            }
            uses.remove();
            recentWork -= oldest.work;
        }
        List<Mirror> due = new ArrayList<>(comparesAll ? turns : recent.keySet());
        if (turns.size() > due.size()) {
            due.addAll(takeTurns(WORK_PER_MESSAGE));
        }
        return due;
    }

    /** The mirrors to compare when some time has passed. */
    synchronized List<Mirror> onTick() {
        return takeTurns(RECENT_WORK);
    }

    @GuardedBy("this")
    private List<Mirror> takeTurns(int work) {
        credit += work;
        List<Mirror> due = new ArrayList<>();
        for (Mirror next : turns) {
            int cost = workOf(next);
            if (cost > credit) {
                break;
            }
            credit -= cost;
            due.add(next);
        }
        credit = due.size() == turns.size() ? 0 : credit;
        due.forEach(turns::remove);
        turns.addAll(due);
        return due;
    }

    @GuardedBy("this")
    private void leaveRecent(Mirror mirror) {
        Use earlier = recent.remove(mirror);
        recentWork -= earlier == null ? 0 : earlier.work;
    }

    private static int workOf(Mirror mirror) {
        return Math.max(mirror.size(), LEAST_WORK);
    }
}
