package dev.yonder.objects.mirror;

import dev.yonder.api.Call;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.call.CallPipeline;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.jdk.StateForm;
import dev.yonder.objects.jdk.StateForms;
import dev.yonder.objects.marshal.States;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.marshal.WeakIdentityMap;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The holder's end. Where no proxy can be of an object's class, it makes a real instance with the same state, which goes
 * back to the peer as the original.
 */
public final class Mirrors {
    private static final RemoteMethod MIRROR = RemoteMethod.of(
                    "copying it", Operations.MIRROR, RemoteMethod.Effect.MIRRORS, JavaType.OBJECT)
            .withArguments((boxer, arguments, i) -> arguments[i], List.of());

    private final LocalTypes types;
    private final Supplier<CallPipeline> pipeline;
    private final Updates updates;
    private final AtomicLong lastNumber = new AtomicLong();
    private final Map<Long, Held> byIdentity = new ConcurrentHashMap<>();
    private final WeakIdentityMap<Held> byCopy = new WeakIdentityMap<>();

    /** One of the peer's objects, and its mirror once that is made. */
    private static final class Held {
        final Import original;
        final ReentrantLock making = new ReentrantLock();
        volatile @Nullable Mirror mirror;

        Held(Import original) {
            this.original = original;
        }
    }

    public Mirrors(LocalTypes types, Supplier<CallPipeline> pipeline, Updates updates) {
        this.types = types;
        this.pipeline = pipeline;
        this.updates = updates;
    }

    /** Returns the mirror of {@code target}, or null if it is to have a proxy. */
    public @Nullable Object of(Import target, JavaType declared) {
        Class<?> wanted = target.type.isUntyped ? null : wantedClass(target, declared);
        if (wanted == null) {
            return null;
        }
        while (true) {
            Held held = byIdentity.computeIfAbsent(target.identity, identity -> new Held(target));
            if (held.making.isHeldByCurrentThread()) {
                throw new RefusedException("a " + wanted.getName() + " contains itself, and a cycle cannot be copied");
            }
            held.making.lock();
            try {
                if (byIdentity.get(target.identity) == held) {
                    Object copy = held.mirror == null ? make(held, wanted, declared) : reuse(held);
                    if (copy != null || held.mirror == null) {
                        return declared.raw().isInstance(copy) ? copy : null;
                    }
                    byIdentity.remove(target.identity, held);
                }
            } finally {
                if (held.mirror == null) {
                    byIdentity.remove(target.identity, held);
                }
                held.making.unlock();
            }
        }
    }

    /** Returns the original of a mirror that is about to be sent, once that has its changes; null for any other object. */
    public @Nullable Import originalOf(Object object) {
        Held held = byCopy.get(object);
        return held != null && reuse(held) != null ? held.original : null;
    }

    /** Lets go of the originals whose mirrors have been collected. */
    public void sweep() {
        byCopy.dropCollected();
        byIdentity.forEach((identity, held) -> {
            Mirror mirror = held.mirror;
            // One that can change is kept until its last comparison.
            if (mirror != null
                    && mirror.subject.isDropped()
                    && (mirror.form.isFixed() || updates.find(mirror.key) == null)) {
                byIdentity.remove(identity, held);
                updates.remove(mirror);
            }
        });
    }

    /** The class that calls for a mirror: the declared one, or one that the peer shows and may have built here. */
    private @Nullable Class<?> wantedClass(Import target, JavaType declared) {
        for (String name : target.type.shown) {
            Class<?> shown = StateForms.isMirrored(name) ? Classes.ofJdk(name) : null;
            if (shown != null
                    && declared.raw().isAssignableFrom(shown)
                    && !(declared.raw().isInterface() && StateForms.isLastResort(shown))
                    && (StateForms.isMirrored(declared.raw())
                            || types.options.trustsPeers()
                            || (declared.raw() == Object.class && types.known.contains(shown)))) {
                return shown;
            }
        }
        return null;
    }

    /** Returns null if the copy is gone, or is no longer kept in step. */
    private @Nullable Object reuse(Held held) {
        Mirror mirror = held.mirror;
        if (mirror == null || updates.find(mirror.key) != mirror) {
            return null;
        }
        Object copy = mirror.subject.get();
        if (copy == null || mirror.subject.isDropped()) {
            updates.sendOrThrow(mirror);
            return null;
        }
        if (!updates.isFresh(mirror)) {
            updates.touch(mirror);
            updates.sendOrThrow(mirror);
            if (!Boolean.TRUE.equals(ask(held, mirror.key, (unboxer, answer) -> answer))) {
                updates.remove(mirror);
                return null;
            }
        }
        updates.give(mirror);
        return copy;
    }

    private @Nullable Object make(Held held, Class<?> wanted, JavaType declared) {
        Mirror.Key key = new Mirror.Key(lastNumber.incrementAndGet(), /* isOriginal= */ false);
        try {
            return updates.awaiting(
                    key,
                    () -> ask(
                            held,
                            key,
                            (unboxer, answer) -> answer == null
                                    ? null
                                    : build(held, key, unboxer, Expect.list(answer, 2), wanted, declared)));
        } catch (RefusedException e) {
            if (declared.raw().isInterface()) {
                return null;
            }
            throw e;
        }
    }

    private Object build(
            Held held, Mirror.Key key, Unboxer unboxer, List<?> answer, Class<?> wanted, JavaType declared) {
        List<?> header = Expect.list(answer.get(0), 1);
        States.requireRelated(header, wanted);
        StateForm form = States.open(types, header);
        IntFunction<JavaType> element = form.elements(declared);
        Object state = States.unboxWhole(unboxer, answer.get(1), form, element);
        Object copy = form.create(state);
        Mirror.Subject subject = form.isFixed() ? new WeakReference<>(copy)::get : new LastLook(copy);
        Mirror mirror = new Mirror(key, form, element, subject, state, form.readBack(copy, state));
        updates.add(mirror);
        updates.give(mirror);
        byCopy.put(copy, held);
        held.mirror = mirror;
        return copy;
    }

    private @Nullable Object ask(
            Held held, Mirror.Key key, BiFunction<Unboxer, @Nullable Object, @Nullable Object> reader) {
        Callee callee = new Callee(pipeline.get(), held.original, types.options.callTimeout());
        return callee.pipeline().call(callee.newCall(MIRROR, key.number()), Call.Kind.BLOCKING, reader);
    }
}
