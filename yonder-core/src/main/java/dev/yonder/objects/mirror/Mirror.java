package dev.yonder.objects.mirror;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.changes.Patch;
import dev.yonder.objects.jdk.StateForm;
import dev.yonder.objects.types.JavaType;
import java.lang.reflect.Array;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One end of a pair of objects that are kept in step: an original, or the copy that stands for it. */
final class Mirror {
    /** Both ends know the pair by the number that the holder of the copy gave it. */
    record Key(long number, boolean isOriginal) {}

    /** A change that follows the one with the number {@code version}. */
    record Update(long version, Patch patch) {}

    /** The object at this end. */
    interface Subject {
        /** Null once there is nothing more to compare. */
        @Nullable
        Object get();

        /** Whether the program no longer has it, so that it cannot change again. */
        default boolean isDropped() {
            return get() == null;
        }

        default void release() {}
    }

    final Key key;
    final StateForm form;
    final IntFunction<JavaType> element;

    /** Held until the peer has an update, so that no other thread's message can overtake that. */
    final Lock sending = new ReentrantLock();

    final Subject subject;

    /** Why it is no longer kept in step, if a change of this end's was lost. */
    volatile @Nullable RuntimeException failure;

    /** The state that both ends have, and which a patch applies to. */
    @GuardedBy("this")
    private Object agreed;

    /** What the object here read as when it was last in that state. */
    @GuardedBy("this")
    private Object seen;

    @GuardedBy("this")
    private long version;

    private volatile int size;
    private volatile @Nullable Thread writer;

    Mirror(Key key, StateForm form, IntFunction<JavaType> element, Subject subject, Object agreed, Object seen) {
        this.key = key;
        this.form = form;
        this.element = element;
        this.subject = subject;
        this.agreed = agreed;
        this.seen = seen;
        this.size = Array.getLength(agreed);
    }

    /** The number of elements in its state. */
    int size() {
        return size;
    }

    /** Whether this thread is in the middle of an update, from where a comparator may make calls. */
    boolean isBeingWritten() {
        return Thread.currentThread().equals(writer);
    }

    /** Returns what has changed here, which from now on counts as sent; or null if nothing has. */
    synchronized @Nullable Update takeChange() {
        Object now = read();
        if (now == null || form.areSame(seen, now)) {
            return null;
        }
        Update update = new Update(version++, Patch.between(agreed, now));
        agreed = now;
        seen = now;
        size = Array.getLength(now);
        return update;
    }

    /** Makes the peer's change here. Returns false if the object is no longer in use. */
    synchronized boolean apply(Update update) {
        Object target = subject.get();
        if (target == null) {
            return false;
        }
        Object now = read();
        if (update.version != version || now == null || !form.areSame(seen, now)) {
            throw conflict();
        }
        Object after = update.patch.applyTo(agreed);
        writer = Thread.currentThread();
        try {
            if (!form.write(target, now, after)) {
                throw conflict();
            }
        } finally {
            writer = null;
        }
        version++;
        agreed = after;
        size = Array.getLength(after);
        seen = form.readBack(target, after);
        return true;
    }

    RefusedException conflict() {
        return new RefusedException("both processes changed one " + form.type().getSimpleName()
                + " at the same time, so it is no longer kept in step;"
                + " let one end change it and give the other a method, or count with a LongAdder");
    }

    /** Null if it is gone, or if another thread is in the middle of changing it. A later look will find that change. */
    private @Nullable Object read() {
        Object target = subject.get();
        try {
            return target == null ? null : form.read(target);
        } catch (RefusedException cannotCross) {
            throw cannotCross;
        } catch (RuntimeException torn) {
            return null;
        }
    }
}
