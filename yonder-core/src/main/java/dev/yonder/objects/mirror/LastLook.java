package dev.yonder.objects.mirror;

import dev.yonder.api.RefusedException;
import java.lang.ref.PhantomReference;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A weak reference that still gives its object after the program has dropped that. In {@code
 * service.hits().incrementAndGet()} a mirror is changed and dropped at once, and it may be collected before the change
 * is sent. Only a finalizer can get such an object back.
 */
final class LastLook implements Mirror.Subject {
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(30);
    private static final long PAUSE = TimeUnit.MICROSECONDS.toNanos(100);

    private final WeakReference<Object> inUse;
    private final PhantomReference<Object> exists;
    private volatile @Nullable Object rescued;
    private volatile boolean isOver;

    /** Nothing refers to it, so each collection finalizes it. It then sees whether anything else refers to the object. */
    private final class Keeper {
        private final Object object;

        Keeper(Object object) {
            this.object = object;
        }

        @Override
        @SuppressWarnings({"deprecation", "removal", "Finalize"}) // A cleaner runs when the object is already gone.
        protected void finalize() {
            if (isOver) {
                return;
            }
            if (isDropped()) {
                rescued = object;
            } else {
                keep(object);
            }
        }
    }

    LastLook(Object object) {
        this.inUse = new WeakReference<>(object);
        this.exists = new PhantomReference<>(object, null);
        keep(object);
    }

    @Override
    public @Nullable Object get() {
        Object object = inUse.get();
        for (long start = System.nanoTime(); object == null && !isOver; LockSupport.parkNanos(PAUSE)) {
            object = rescued;
            if (object != null) {
                break;
            } else if ((exists.refersTo(null) || System.nanoTime() - start > PATIENCE) && !isOver) {
                throw new RefusedException("a mirror of the peer's object was collected, and its last change may be"
                        + " lost, since this JVM's finalizers are disabled or stuck; copy its class with byValue(...)");
            }
        }
        return object;
    }

    @Override
    public boolean isDropped() {
        return inUse.refersTo(null);
    }

    @Override
    public void release() {
        isOver = true;
        rescued = null;
    }

    @SuppressWarnings("UnusedVariable") // Being garbage is its job.
    private void keep(Object object) {
        Keeper unused = new Keeper(object);
    }
}
