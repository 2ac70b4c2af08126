package dev.yonder.objects.call;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.Call;
import dev.yonder.api.MayHaveRunException;
import dev.yonder.api.TimedOutException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.link.calls.CallingThread;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.call.RemoteMethod.Effect;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Slots;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Metadata;
import dev.yonder.observe.Watch;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.NegotiatedSettings;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.PeerText;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one one-way proxy. A call goes out at once if none is under way, and otherwise joins a batch that goes
 * when that is answered or the batch is full; so a single call is not delayed, and a burst shares its messages.
 */
@SuppressWarnings({"GuardedBy", "ReferenceEquality"}) // The conditions that await takes run under the lock.
public final class OneWayCalls implements CallOrder.Deferred {
    private static final long FULL = 128 << 10;

    /** Batches under way to a peer that runs them in order. To any other, it is one. */
    private static final int WINDOW = 8;

    /** The most bytes that all of a connection's batches hold, unless each sender has only one under way. */
    private static final long WINDOW_BYTES = 2 * WINDOW * FULL;

    /** What the peer keeps of a batch beside its arguments. */
    private static final long BATCH_BYTES = 1024;

    private final Callee callee;
    private final CallPipeline pipeline;
    private final RemoteMethod batchMethod;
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

    /** Whose calls the batch holds, since each thread's run on its partner. Null while it is empty. */
    @GuardedBy("lock")
    private @Nullable CallingThread author;

    @GuardedBy("lock")
    private long authorId;

    @GuardedBy("lock")
    private long lastSentId;

    /** The thread that waits to begin a batch. Others wait behind it, or the busiest would keep it out for ever. */
    @GuardedBy("lock")
    private @Nullable CallingThread nextAuthor;

    @GuardedBy("lock")
    private int underWay;

    @GuardedBy("lock")
    private long sentBatches;

    /** The first failure that has not been thrown yet. */
    @GuardedBy("lock")
    private @Nullable Throwable failure;

    public OneWayCalls(Callee callee) {
        this.callee = callee;
        this.pipeline = callee.pipeline();
        this.batchMethod = RemoteMethod.of(
                "one-way calls to " + callee.target().type.name,
                Operations.BATCH,
                Effect.CHANGES_COLLECTION,
                JavaType.OBJECT);
        this.full = Math.min(FULL, pipeline.marshaller.dialect().maxFrameSize() / 8);
        this.boxer = newBoxer(pipeline);
    }

    public void add(RemoteMethod method, @Nullable Object[] arguments) {
        if (pipeline.interception.isOn()) {
            Watch watch = pipeline.interception.outgoing(Call.Kind.ONE_WAY, method.label(), Metadata.outgoing());
            watch.run(() -> add(method, arguments, watch.metadata()));
        } else {
            add(method, arguments, Metadata.outgoing());
        }
    }

    /** Waits until every call so far has run, and throws the first failure among them. */
    public void flush() {
        lock.lock();
        try {
            sendWhenRoom();
            awaitAnswers(sentBatches);
            CallOrder.forget(this);
            throwFailure();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public CallOrder.@Nullable Deferred precede(@Nullable Import next) {
        lock.lock();
        try {
            sendWhenRoom();
            return precede(next, sentBatches);
        } finally {
            lock.unlock();
        }
    }

    /** Calls that are made in a callback have to reach the partner while that still waits for it. */
    @Override
    public void hurry() {
        lock.lock();
        try {
            if (author == CallingThread.current() && authorId == lastSentId && authorId != Messages.ANY_THREAD) {
                send();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Whether its connection has answered every one-way call so far. */
    boolean isSettled() {
        return pipeline.isSettled();
    }

    private void add(RemoteMethod method, @Nullable Object[] arguments, Map<String, String> travelling) {
        pipeline.order.before(Effect.MAY_CHANGE, callee.target(), this);
        lock.lock();
        try {
            if (failure != null) {
                failure = CallFailures.at("this call was not sent, because an earlier one failed", failure);
                throwFailure();
            }
            CallingThread caller = CallingThread.current();
            long callerId = caller.idOn(pipeline.sender);
            if (nextAuthor != null) {
                await(() -> nextAuthor == null);
            }
            if (callerId != authorId
                    || boxer.weight() + (long) Integer.BYTES * batch.size() >= full
                    || !metadata.equals(travelling)) {
                nextAuthor = caller;
                try {
                    sendWhenRoom();
                } finally {
                    nextAuthor = null;
                    answered.signalAll();
                }
                metadata = travelling;
                authorId = callerId;
            }
            try {
                List<@Nullable Object> nodes = method.write(boxer, arguments);
                batch.add(method.selector());
                batch.add(nodes);
                if (author == null) {
                    author = caller;
                    caller.openBatch();
                }
            } finally {
                // What this call copied may have changed by the next.
                boxer.slots().keepOnlyLoans();
            }
            if (underWay == 0) {
                send();
                throwFailure();
            }
        } finally {
            lock.unlock();
        }
    }

    /** A thread's later calls wait for its own {@code batches}, but not for what other threads add. */
    private CallOrder.@Nullable Deferred precede(@Nullable Import next, long batches) {
        lock.lock();
        try {
            boolean isInOrder = next != null && next.table == callee.target().table && runsInOrder(next);
            // A thread that takes a new proxy for each call must wait for the peer too.
            if (!isInOrder || !runsInOrder(callee.target()) || !hasRoomFor(0)) {
                awaitAnswers(batches);
            }
            return sentBatches - underWay >= batches ? null : later -> precede(later, batches);
        } finally {
            lock.unlock();
        }
    }

    /** Whether the peer runs a call that this thread sends to {@code target} after all that were sent before it. */
    private boolean runsInOrder(Import target) {
        // A nested call goes past the dispatcher.
        NegotiatedSettings peer = pipeline.sender.settings();
        return peer.isSerial()
                && (peer.hasPartners() || !target.type.traits.isConcurrent())
                && IncomingCall.current() == null;
    }

    private static Boxer newBoxer(CallPipeline pipeline) {
        return new Boxer(pipeline.marshaller, Boxer.Purpose.ONE_WAY, new Slots());
    }

    private boolean hasRoomFor(long bytes) {
        return pipeline.oneWayBytes.get() + bytes <= WINDOW_BYTES;
    }

    @GuardedBy("lock")
    private void sendWhenRoom() {
        if (batch.isEmpty()) {
            return;
        }
        // Two partners would run their batches side by side.
        int window = authorId == lastSentId && runsInOrder(callee.target()) && hasRoomFor(boxer.weight()) ? WINDOW : 1;
        List<?> own = batch;
        await(() -> underWay < window || batch != own);
        if (batch == own) {
            send();
        }
    }

    /** Never waits, since that would keep other threads at the lock beyond their deadlines. */
    @GuardedBy("lock")
    private void send() {
        if (batch.isEmpty()) {
            return;
        }
        RemoteCall call = new RemoteCall(callee.target(), batchMethod, new Object[0], null, metadata);
        call.setBoxed(boxer, batch);
        long bytes = BATCH_BYTES + boxer.weight();
        batch = new ArrayList<>(underWay == 0 ? 4 : batch.size());
        boxer = newBoxer(pipeline);
        try {
            pipeline.post(call, authorId, (value, thrown) -> onAnswer(bytes, thrown));
            pipeline.oneWayBytes.addAndGet(bytes);
            underWay++;
            sentBatches++;
        } catch (YonderException e) {
            fail(e);
        } finally {
            lastSentId = authorId;
            Objects.requireNonNull(author).closeBatch();
            author = null;
        }
    }

    private void onAnswer(long bytes, @Nullable Throwable thrown) {
        lock.lock();
        try {
            if (thrown != null) {
                fail(thrown);
            }
            if (--underWay == 0) {
                send();
            }
            // Only now, so that the connection does not look settled between two batches.
            pipeline.oneWayBytes.addAndGet(-bytes);
            answered.signalAll();
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void awaitAnswers(long count) {
        await(() -> sentBatches - underWay >= count);
    }

    @GuardedBy("lock")
    private void await(BooleanSupplier condition) {
        // An earlier interrupt does not stop a local call, and code relies on that to clean up after one.
        boolean interrupted = Thread.interrupted();
        try {
            Deadline deadline = Deadline.forCall(callee.timeout());
            while (!condition.getAsBoolean()) {
                pipeline.sender.expectWait();
                if (!answered.await(deadline.remainingNanos(), TimeUnit.NANOSECONDS)) {
                    throw new TimedOutException(
                            batchMethod.label() + ": the deadline passed before they had all run", null);
                }
            }
        } catch (InterruptedException e) {
            interrupted = true;
            throw new MayHaveRunException(batchMethod.label() + ": interrupted before they had all run", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @GuardedBy("lock")
    private void throwFailure() {
        Throwable first = failure;
        if (first != null) {
            failure = null;
            throw CallFailures.<RuntimeException>rethrow(first);
        }
    }

    /** It is also logged, since the program may never use this proxy again. */
    @GuardedBy("lock")
    private void fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
            System.getLogger("dev.yonder")
                    .log(Level.WARNING, "One of the " + batchMethod.label() + " failed: " + PeerText.printable(thrown));
        }
    }
}
