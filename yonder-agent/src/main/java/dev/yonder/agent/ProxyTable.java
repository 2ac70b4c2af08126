package dev.yonder.agent;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The proxies among the instances of one class, by identity. It keeps none of them alive. */
final class ProxyTable {
    private static final ClassValue<ProxyTable> TABLES = new ClassValue<>() {
        @Override
        protected ProxyTable computeValue(Class<?> instances) {
            return new ProxyTable();
        }
    };

    private static final Set<ProxyTable> OPEN =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();
    private static final AtomicBoolean HAS_CLEANER = new AtomicBoolean();

    /** Whether an entry has gone since the last sweep. */
    private static final AtomicBoolean DROPPED = new AtomicBoolean();

    private final Map<Object, Entry> entries = new ConcurrentHashMap<>(0);

    /** The class that the proxies stand for. Null while there are none. */
    private volatile @Nullable Class<?> type;

    /** Phantom, since an object's {@code finalize} may still use a proxy to which weak references are cleared. */
    private static final class Entry extends PhantomReference<Object> {
        final int hash;
        final Object state;
        final BiFunction<String, @Nullable Object[], @Nullable Object> forwarder;
        final ProxyTable table;

        Entry(
                Object blank,
                Object state,
                BiFunction<String, @Nullable Object[], @Nullable Object> forwarder,
                ProxyTable table) {
            super(blank, COLLECTED);
            this.hash = System.identityHashCode(blank);
            this.state = state;
            this.forwarder = forwarder;
            this.table = table;
        }

        void drop() {
            DROPPED.set(true);
            table.entries.remove(this);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /** Finds an object's entry. A map asks the key that it is given whether that equals one of its own. */
    private record Probe(Object object) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry entry && entry.refersTo(object);
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(object);
        }
    }

    static void add(
            Object blank,
            Class<?> type,
            Object state,
            BiFunction<String, @Nullable Object[], @Nullable Object> forwarder) {
        ProxyTable table = TABLES.get(blank.getClass());
        if (table.type == null) {
            table.open(type);
        }
        Entry entry = new Entry(blank, state, forwarder, table);
        table.entries.put(entry, entry);
    }

    static boolean isProxy(@Nullable Object object) {
        return entryOf(object) != null;
    }

    /** Whether {@code object} is a proxy whose original has the fields that {@code declarer} declares. */
    static boolean standsFor(@Nullable Object object, Class<?> declarer) {
        Entry entry = entryOf(object);
        return entry != null && declarer.isAssignableFrom(Objects.requireNonNull(entry.table.type));
    }

    static @Nullable Object stateOf(Object object) {
        Entry entry = entryOf(object);
        return entry == null ? null : entry.state;
    }

    /** The {@code operands} are a proxy and the arguments. */
    static @Nullable Object forward(String site, @Nullable Object... operands) {
        return Objects.requireNonNull(entryOf(operands[0])).forwarder.apply(site, operands);
    }

    static boolean sweep() {
        for (ProxyTable table : List.copyOf(OPEN)) {
            table.entries.values().stream()
                    .filter(entry -> entry.refersTo(null))
                    .forEach(Entry::drop);
        }
        return DROPPED.getAndSet(false);
    }

    private static @Nullable Entry entryOf(@Nullable Object object) {
        // The JDK's collections can have guards, and the look-up itself uses some.
        if (object == null || object.getClass().getClassLoader() == null) {
            return null;
        }
        ProxyTable table = TABLES.get(object.getClass());
        return table.type == null ? null : table.entries.get(new Probe(object));
    }

    private void open(Class<?> original) {
        type = original;
        OPEN.add(this);
        if (!HAS_CLEANER.getAndSet(true)) {
            Thread cleaner = new Thread(null, ProxyTable::dropCollected, "yonder-agent-cleaner", 0, false);
            cleaner.setDaemon(true);
            cleaner.setContextClassLoader(null);
            cleaner.start();
        }
    }

    private static void dropCollected() {
        while (true) {
            try {
                ((Entry) COLLECTED.remove()).drop();
            } catch (InterruptedException | OutOfMemoryError passing) {
                // Nothing else would let go of what later proxies leave behind.
            }
        }
    }
}
