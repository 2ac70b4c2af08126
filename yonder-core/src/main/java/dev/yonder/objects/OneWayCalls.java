package dev.yonder.objects;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.Call;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.link.calls.AsyncCall;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Metadata;
import dev.yonder.observe.Watch;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Reply;
import dev.yonder.protocol.Request;
import java.lang.System.Logger.Level;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one one-way proxy. A call goes out at once if none is under way, and otherwise joins a batch that goes
 * when that is answered or the batch is full; so a single call is not delayed, and a burst shares its messages.
 */
final class OneWayCalls extends Deferred {
    private static final long FULL = 128 << 10;

    /** Batches under way to a peer that runs them in order. To any other, it is one. */
    private static final int WINDOW = 8;

    /** The most bytes that all of a connection's batches hold, unless each sender has only one under way. */
    private static final long WINDOW_BYTES = 2 * WINDOW * FULL;

    /** What the peer keeps of a batch beside its arguments. */
    private static final long BATCH_BYTES = 1024;

    private final Stub stub;
    private final Session session;
    private final long full;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition answered = lock.newCondition();

    /** Each call's method, followed by the list of its arguments. */
    @GuardedBy("lock")
    private List<@Nullable Object> batch = new ArrayList<>();

    @GuardedBy("lock")
    private Boxer boxer;

    /** What travels with each call of the batch. */
    @GuardedBy("lock")
    private Map<String, String> metadata = Map.of();

    @GuardedBy("lock")
    private int underWay;

    @GuardedBy("lock")
    private long sentBatches;

    /** The first failure that has not been thrown yet. */
    @GuardedBy("lock")
    private @Nullable Throwable failure;

    OneWayCalls(Stub stub) {
        this.stub = stub;
        this.session = stub.target.session;
        this.full = Math.min(FULL, session.link.settings().dialect().maxFrameSize() / 8);
        this.boxer = newBoxer(session);
    }

    void add(Plan plan, @Nullable Object[] arguments) {
        if (session.endpoint.observer.isOn()) {
            Watch watch = Interception.outgoing(
                    session, Call.Kind.ONE_WAY, plan.operation().label(), Metadata.outgoing());
            watch.run(() -> add(plan, arguments, watch.metadata()));
        } else {
            add(plan, arguments, Metadata.outgoing());
        }
    }

    private void add(Plan plan, @Nullable Object[] arguments, Map<String, String> travelling) {
        becomeLatest(stub.target);
        ReadAhead.settleAll();
        lock.lock();
        try {
            if (failure != null) {
                failure = Chain.named(failure, "this call was not sent, because an earlier one failed");
                throwFailure();
            }
            if (boxer.weight >= full || !metadata.equals(travelling)) {
                send(window());
                metadata = travelling;
            }
            append(plan, arguments);
            if (underWay == 0) {
                send();
                throwFailure();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Waits until every call so far has run, and throws the first failure among them. */
    void flush() {
        lock.lock();
        try {
            send(window());
            awaitRoom(1);
            retire();
            throwFailure();
        } finally {
            lock.unlock();
        }
    }

    /** Whether every call so far has been answered. Never blocks. */
    boolean isSettled() {
        if (!lock.tryLock()) {
            return false;
        }
        try {
            return underWay == 0;
        } finally {
            lock.unlock();
        }
    }

    @Override
    void precede(@Nullable Import next) {
        lock.lock();
        try {
            send(window());
            new Sent(sentBatches).takeOver().precede(next);
        } finally {
            lock.unlock();
        }
    }

    private boolean isInOrderWith(@Nullable Import next) {
        return next != null && next.session == session && session.runsInOrder(stub.target) && session.runsInOrder(next);
    }

    /** The caller may change its arrays while their call waits in the batch. */
    private static Boxer newBoxer(Session session) {
        Boxer boxer = new Boxer(session, new Slots());
        boxer.copiesArrays = true;
        return boxer;
    }

    @GuardedBy("lock")
    private int window() {
        return session.runsInOrder(stub.target) && hasRoomFor(boxer.weight) ? WINDOW : 1;
    }

    private boolean hasRoomFor(long bytes) {
        return session.oneWayBytes.get() + bytes <= WINDOW_BYTES;
    }

    @GuardedBy("lock")
    private void append(Plan plan, @Nullable Object[] arguments) {
        int mark = boxer.mark();
        List<@Nullable Object> nodes = new ArrayList<>(arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            try {
                nodes.add(Arguments.box(boxer, plan, arguments, i));
            } catch (RuntimeException e) {
                boxer.undo(mark);
                boxer.slots.turn();
                throw Exceptions.refusal(plan.operation().label() + " argument " + (i + 1), e, false);
            }
        }
        batch.add(plan.index());
        batch.add(nodes);
        boxer.weight += Long.BYTES;
        // What this call copied may have changed by the next.
        boxer.slots.turn();
    }

    /** Sends the batch once fewer than {@code window} are under way. */
    @GuardedBy("lock")
    private void send(int window) {
        if (!batch.isEmpty()) {
            awaitRoom(window);
            send();
        }
    }

    @GuardedBy("lock")
    private void send() {
        if (batch.isEmpty()) {
            return;
        }
        List<@Nullable Object> calls = batch;
        Boxer sent = boxer;
        batch = new ArrayList<>(underWay == 0 ? 4 : calls.size());
        boxer = newBoxer(session);
        try {
            Request request = new Request(stub.target.usableId(), Requests.BATCH, calls, Map.of(), metadata);
            // Waiting here for the peer to read would keep other threads at the lock beyond their deadlines.
            session.link.outgoing().post(request, new Answer(sent));
            session.oneWayBytes.addAndGet(BATCH_BYTES + sent.weight);
            underWay++;
            sentBatches++;
            session.noteActivity();
            session.collectionWrites.incrementAndGet();
        } catch (YonderException e) {
            sent.undo(0);
            fail(Exceptions.in(label(), e));
        }
    }

    @GuardedBy("lock")
    private void awaitRoom(int window) {
        await(window, Long.MAX_VALUE);
    }

    /** Waits until fewer than {@code window} batches are under way, or {@code answers} have come in all. */
    @GuardedBy("lock")
    private void await(int window, long answers) {
        Deadline deadline = stub.deadline();
        while (underWay >= window && sentBatches - underWay < answers) {
            session.link.sender().expectWait();
            try {
                if (!answered.await(deadline.remainingNanos(), TimeUnit.NANOSECONDS)) {
                    throw new TimedOutException(label() + ": the deadline passed before they had all run", null);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MayHaveRunException(label() + ": interrupted before they had all run", e);
            }
        }
    }

    @GuardedBy("lock")
    private void throwFailure() {
        Throwable first = failure;
        if (first != null) {
            failure = null;
            throw Exceptions.<RuntimeException>rethrow(first);
        }
    }

    /** It is also logged, since the program may never use this proxy again. */
    @GuardedBy("lock")
    private void fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
            System.getLogger("dev.yonder")
                    .log(Level.WARNING, "One of the " + label() + " failed: " + PeerText.printable(thrown));
        }
    }

    private String label() {
        return "one-way calls to " + stub.target.type.name;
    }

    /** A thread's calls once they have gone. Its later calls wait for these, but not for what other threads add. */
    private final class Sent extends Deferred {
        private final long batches;

        Sent(long batches) {
            this.batches = batches;
        }

        @Override
        void precede(@Nullable Import next) {
            lock.lock();
            try {
                // A thread that takes a new proxy for each call must wait for the peer too.
                if (!isInOrderWith(next) || !hasRoomFor(0)) {
                    await(1, batches);
                }
                if (sentBatches - underWay >= batches) {
                    retire();
                }
            } finally {
                lock.unlock();
            }
        }
    }

    private final class Answer implements AsyncCall.Receiver {
        private final Boxer arguments;

        Answer(Boxer arguments) {
            this.arguments = arguments;
        }

        @Override
        public void onReply(Reply reply) {
            try {
                if (reply.failure() != null) {
                    RemoteCall.sent(stub.target, label()).result(reply, JavaType.OBJECT);
                }
            } catch (Throwable thrown) {
                finish(thrown);
                return;
            }
            finish(null);
        }

        @Override
        public void onFailure(YonderException reason) {
            finish(Exceptions.in(label(), reason));
        }

        private void finish(@Nullable Throwable thrown) {
            lock.lock();
            try {
                session.oneWayBytes.addAndGet(-BATCH_BYTES - arguments.weight);
                if (thrown != null) {
                    fail(thrown);
                }
                if (--underWay == 0) {
                    send();
                }
                answered.signalAll();
            } finally {
                lock.unlock();
                Reference.reachabilityFence(arguments);
            }
        }
    }
}
