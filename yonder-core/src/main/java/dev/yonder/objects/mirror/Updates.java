package dev.yonder.objects.mirror;

import dev.yonder.api.Call;
import dev.yonder.concurrent.ThrottledLog;
import dev.yonder.concurrent.Timer;
import dev.yonder.concurrent.Workers;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.call.CallPipeline;
import dev.yonder.objects.call.RemoteCall;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.changes.Patch;
import dev.yonder.objects.marshal.States;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Metadata;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the mirrors of one connection in step. What has changed at this end goes to the peer before the next call or
 * answer does, so that code which takes turns across the connection sees one object. A timer sends what other threads
 * change in between, such as a flag that asks a running call to stop.
 */
public final class Updates {
    private static final long TICK = TimeUnit.MILLISECONDS.toNanos(50);
    private static final ThrottledLog LATE = new ThrottledLog();

    private final Supplier<CallPipeline> pipeline;
    private final Schedule schedule = new Schedule();
    private final Map<Mirror.Key, Mirror> mirrors = new ConcurrentHashMap<>();
    private final Map<Mirror.Key, CompletableFuture<?>> awaited = new ConcurrentHashMap<>();

    /** What each call that is being served has been given. Its answer waits for all of those, however many they are. */
    private final Map<IncomingCall, Set<Mirror>> given = Collections.synchronizedMap(new WeakHashMap<>());

    private final AtomicBoolean isTicking = new AtomicBoolean();

    /** A lost change that no call has yet been failed for. */
    private final AtomicReference<@Nullable RuntimeException> unreported = new AtomicReference<>();

    private volatile boolean hasEverGiven;
    private volatile boolean isClosed;

    /** The {@code pipeline} calls this, and so is made after it. */
    public Updates(Supplier<CallPipeline> pipeline) {
        this.pipeline = pipeline;
    }

    /** Comes before each call that this end sends. It may wait, and throws if a change could not be made there. */
    public void beforeCall() {
        // On the finalizer's own thread, a dropped mirror would be waited for in vain.
        if (!schedule.isEmpty() && !Thread.currentThread().getName().equals("Finalizer")) {
            sendAll(schedule.beforeMessage());
        }
        RuntimeException failure = unreported.get() == null ? null : unreported.getAndSet(null);
        if (failure != null) {
            throw failure;
        }
    }

    /** The same for an answer. */
    public void beforeAnswer(IncomingCall call) {
        Set<Mirror> own = hasEverGiven ? given.remove(call) : null;
        if (own != null) {
            List.copyOf(own).forEach(this::sendOrThrow);
        }
        beforeCall();
    }

    /** Serves the peer's update. Returns false if this end no longer uses the object. */
    public boolean receive(Unboxer unboxer, List<?> arguments) {
        List<?> parts = Expect.list(arguments, 4);
        Mirror.Key key = new Mirror.Key(Expect.integer(parts.get(0)), !Expect.as(Boolean.class, parts.get(1)));
        CompletableFuture<?> beingMade = awaited.get(key);
        if (beingMade != null) {
            beingMade.join();
        }
        Mirror mirror = find(key);
        if (mirror == null) {
            return false;
        }
        Patch patch;
        try {
            patch = States.unbox(unboxer, parts.get(3), mirror.form, mirror.element);
        } catch (RuntimeException e) {
            remove(mirror);
            throw e;
        }
        try {
            if (mirror.apply(new Mirror.Update(Expect.integer(parts.get(2)), patch))) {
                schedule.touch(mirror);
                return true;
            }
            remove(mirror);
            return false;
        } catch (RuntimeException e) {
            // The original's state stands, so it is always the holder that has lost something and must fail.
            if (mirror.key.isOriginal()) {
                remove(mirror);
                throw e;
            }
            fail(mirror, e);
            return false;
        }
    }

    public void close() {
        isClosed = true;
        mirrors.values().forEach(this::remove);
    }

    void add(Mirror mirror) {
        mirrors.put(mirror.key, mirror);
        touch(mirror);
        if (isClosed) {
            remove(mirror);
        }
    }

    /** Runs what makes a mirror. Another thread of the peer may update it before the first state has been read. */
    @Nullable
    Object awaiting(Mirror.Key key, Supplier<@Nullable Object> maker) {
        CompletableFuture<Boolean> made = new CompletableFuture<>();
        awaited.put(key, made);
        try {
            return maker.get();
        } finally {
            awaited.remove(key, made);
            made.complete(true);
        }
    }

    @Nullable
    Mirror find(Mirror.Key key) {
        return mirrors.get(key);
    }

    void remove(Mirror mirror) {
        mirrors.remove(mirror.key, mirror);
        schedule.remove(mirror);
        mirror.subject.release();
    }

    boolean isFresh(Mirror mirror) {
        return mirror.form.isFixed() || schedule.isFresh(mirror);
    }

    /** Notes that it has crossed, and so is likely to be changed soon. */
    void touch(Mirror mirror) {
        if (!mirror.form.isFixed()) {
            schedule.touch(mirror);
            startTicking();
        }
    }

    /** Notes that the call which this thread is serving, if any, has it. */
    void give(Mirror mirror) {
        IncomingCall call = IncomingCall.current();
        if (call != null && !mirror.form.isFixed()) {
            hasEverGiven = true;
            given.computeIfAbsent(call, first -> Collections.newSetFromMap(new WeakHashMap<>()))
                    .add(mirror);
        }
    }

    /** Sends what has changed in it, and throws if this or an earlier change was lost. */
    void sendOrThrow(Mirror mirror) {
        send(mirror);
        RuntimeException failure = mirror.failure;
        if (failure != null) {
            unreported.compareAndSet(failure, null);
            throw failure;
        }
    }

    /** Sends what has changed in it, and returns whether anything had. */
    private boolean send(Mirror mirror) {
        if (mirror.isBeingWritten()) {
            return false;
        }
        mirror.sending.lock();
        try {
            if (find(mirror.key) != mirror) {
                schedule.remove(mirror);
                return false;
            }
            boolean isLast = mirror.subject.isDropped();
            Mirror.Update update = mirror.takeChange();
            boolean isSent = update != null && deliver(mirror, update);
            if (update != null && !isSent && !mirror.key.isOriginal()) {
                fail(mirror, mirror.conflict());
            } else if (isLast || (update != null && !isSent)) {
                remove(mirror);
            } else if (isSent) {
                schedule.touch(mirror);
            }
            return isSent;
        } catch (RuntimeException e) {
            fail(mirror, e);
            return false;
        } finally {
            mirror.sending.unlock();
        }
    }

    /** Each call that was given it fails when it answers. So does the next message, unless one of those is first. */
    private void fail(Mirror mirror, RuntimeException failure) {
        mirror.failure = failure;
        unreported.set(isClosed ? null : failure);
        remove(mirror);
    }

    private void sendAll(Collection<Mirror> due) {
        for (Mirror mirror : due) {
            boolean wasWatched = schedule.isWatched(mirror);
            if (send(mirror) && !wasWatched) {
                schedule.compareAll();
                LATE.log(() -> "A change to a " + mirror.form.type().getName() + " may have reached the peer some calls"
                        + " late, since many such objects are shared. All are now compared before each call, which is"
                        + " slow; copy those that need not be shared with byValue("
                        + mirror.form.type().getSimpleName() + ".class)");
            }
        }
    }

    private boolean deliver(Mirror mirror, Mirror.Update update) {
        RemoteMethod method = RemoteMethod.of(
                        "a change to a shared " + mirror.form.type().getSimpleName(),
                        Operations.UPDATE,
                        RemoteMethod.Effect.MIRRORS,
                        JavaType.of(boolean.class))
                .withArguments(
                        (boxer, arguments, i) -> arguments[i] == update
                                ? States.box(boxer, update.patch(), mirror.element)
                                : arguments[i],
                        List.of());
        Object[] arguments = {mirror.key.number(), mirror.key.isOriginal(), update.version(), update};
        CallPipeline calls = pipeline.get();
        RemoteCall call = new RemoteCall(
                null, method, arguments, calls.marshaller.types.options.callTimeout(), Metadata.outgoing());
        return Boolean.TRUE.equals(calls.call(call, Call.Kind.BLOCKING, method::read));
    }

    private void startTicking() {
        if (!schedule.isEmpty() && isTicking.compareAndSet(false, true)) {
            Timer.after(TICK, () -> Workers.run(this::tick));
        }
    }

    private void tick() {
        try {
            // The thread that is waiting for a call may hold a StringBuffer's lock, which only it could then pass.
            sendAll(schedule.onTick().stream()
                    .filter(mirror -> mirror.form.type() != StringBuffer.class || mirror.subject.isDropped())
                    .toList());
        } finally {
            isTicking.set(false);
            startTicking();
        }
    }
}
