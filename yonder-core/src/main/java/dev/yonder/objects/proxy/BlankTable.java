package dev.yonder.objects.proxy;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.objects.refs.Import;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one proxy of each of a peer's objects that is an instance of the object's own class. It may inherit {@code equals}
 * from {@code Object}, so there must not be two. An {@link Import} cannot keep it, since the agent keeps the import.
 */
final class BlankTable {
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    @GuardedBy("this")
    private final Map<Long, Entry> byIdentity = new HashMap<>();

    private static final class Entry extends WeakReference<Object> {
        final long identity;

        Entry(Object proxy, long identity, ReferenceQueue<Object> queue) {
            super(proxy, queue);
            this.identity = identity;
        }
    }

    synchronized @Nullable Object find(Import target, Class<?> type) {
        Entry entry = byIdentity.get(target.identity);
        Object proxy = entry == null ? null : entry.get();
        Stub stub = proxy == null || proxy.getClass() != type ? null : Stub.of(proxy);
        return stub == null || stub.target.isReleased() ? null : proxy;
    }

    /** Returns {@code proxy}, unless another thread was first. */
    synchronized Object keep(Import target, Object proxy) {
        Object first = find(target, proxy.getClass());
        if (first != null) {
            return first;
        }
        for (Reference<?> gone; (gone = collected.poll()) != null; ) {
            byIdentity.remove(((Entry) gone).identity, gone);
        }
        byIdentity.put(target.identity, new Entry(proxy, target.identity, collected));
        return proxy;
    }
}
