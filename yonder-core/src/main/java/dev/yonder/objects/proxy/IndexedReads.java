package dev.yonder.objects.proxy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.yonder.api.Call;
import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.call.RemoteMethod;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.Traits;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads ahead for a loop that asks a list of by-value objects for its size and then gets each in turn, as serializers
 * do. Each element is given out once, to the thread that asked for the size. Whatever could change the list ends that.
 */
final class IndexedReads implements CallOrder.Prefetch {
    private static final int FIRST_BATCH = 256;
    private static final long LIFE = TimeUnit.MILLISECONDS.toNanos(500);

    private final long thread = Thread.currentThread().getId();
    private final Callee list;
    private int size;
    private int activity;
    private int nextIndex;
    private Iterator<?> batch = Collections.emptyIterator();
    private @Nullable Unboxer unboxer;
    private long fetchedAt;

    IndexedReads(Callee list) {
        this.list = list;
    }

    /** Whether {@code operation} is the {@code size} or {@code get} of a list that may be read this way. */
    static boolean handles(Operation operation, Traits traits, View view) {
        return traits.isOrdinary()
                && !traits.isConcurrent()
                && view.typeThatIs(List.class) != null
                && (operation.signatures().contains("size()")
                        || operation.signatures().contains("get(int)"));
    }

    boolean belongsToThisThread() {
        return thread == Thread.currentThread().getId();
    }

    int size(RemoteMethod method) {
        if (goesOn() && confirmsSize()) {
            return size;
        }
        int current = (Integer) Objects.requireNonNull(list.call(method));
        if (!goesOn() || current != size) {
            // This may hand back the oldest of the thread's read-aheads, which may be this one.
            CallOrder.register(this);
            handBack();
            size = current;
            activity = list.pipeline().order.activity();
        }
        return current;
    }

    @Nullable
    Object get(RemoteMethod method, int index) {
        Object node = goesOn() ? take(index) : null;
        return node == null ? list.call(method, index) : method.read(Objects.requireNonNull(unboxer), node);
    }

    @Override
    public void handBack() {
        size = 0;
        nextIndex = 0;
        batch = Collections.emptyIterator();
        unboxer = null;
    }

    private boolean goesOn() {
        return nextIndex < size && activity == list.pipeline().order.activity();
    }

    /** A loop may ask for the size again before it starts. A short list can answer that with its elements. */
    private boolean confirmsSize() {
        return nextIndex == 0 && unboxer == null && size < FIRST_BATCH && fetch(FIRST_BATCH) == size;
    }

    /** Returns the element as it is on the wire; null if it has to be asked for by itself. */
    private @Nullable Object take(int index) {
        if (index != nextIndex) {
            handBack();
            return null;
        }
        if (!batch.hasNext() || System.nanoTime() - fetchedAt > LIFE) {
            fetch(batch.hasNext() ? 1 : Math.min(Operations.LONGEST_BATCH, Math.max(FIRST_BATCH, 3 * index)));
        }
        nextIndex++;
        Object node = batch.hasNext() ? batch.next() : null;
        return node instanceof Tagged tagged && tagged.tag().equals(Tags.RAISED) ? null : node;
    }

    /** Returns how many elements came, or -1 if more follow. */
    @CanIgnoreReturnValue
    private int fetch(int count) {
        RemoteMethod iterate = RemoteMethod.of("List.get", Operations.ITERATE, RemoteMethod.Effect.READS, JavaType.ANY);
        try {
            Object opened = list.pipeline()
                    .call(list.newCall(iterate, nextIndex, count), Call.Kind.BLOCKING, (used, node) -> {
                        unboxer = used;
                        return node;
                    });
            List<?> parts = Expect.list(Expect.list(opened, 3).get(2), 3);
            List<?> items = Expect.list(parts.get(0));
            batch = items.iterator();
            fetchedAt = System.nanoTime();
            return Boolean.FALSE.equals(parts.get(2)) ? items.size() : -1;
        } catch (IndexOutOfBoundsException hasShrunk) {
            handBack();
            return -1;
        }
    }
}
