package dev.yonder.objects.thrown;

import dev.yonder.objects.thrown.Throwables.FieldReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a table of exceptions, each after those it refers to, since its constructor or its message may need them.
 * Where a cycle prevents that, an exception is completed and checked when all exist.
 */
final class TableBuilder {
    final FieldReader fields;
    private final List<ThrowableData> table;
    private final @Nullable Throwable[] built;
    private final Map<String, @Nullable Class<?>> classes = new HashMap<>();
    private long wasted;

    TableBuilder(List<ThrowableData> table, FieldReader fields) {
        this.table = table;
        this.fields = fields;
        this.built = new Throwable[table.size()];
    }

    Throwable build() {
        List<Integer> order = referredFirst();
        List<ThrowableBuilder> builders = new ArrayList<>();
        for (int index : order) {
            builders.add(new ThrowableBuilder(table.get(index), this));
        }
        if (!buildAll(order, builders, false)) {
            buildAll(order, builders, true);
        }
        for (ThrowableBuilder builder : builders) {
            builder.addNotes();
        }
        return Objects.requireNonNull(built[0]);
    }

    /** Returns the exception at {@code index}, or null if there is none or it is yet to be built. */
    @Nullable
    Throwable built(int index) {
        return index == ThrowableData.NONE ? null : built[index];
    }

    /** Returns the exception class of that name. A search in vain is slow, so a table may only cause so many. */
    @Nullable
    Class<?> exceptionClass(String name) {
        if (!classes.containsKey(name)) {
            if (classes.size() >= TableLimits.CLASSES && !name.equals(RuntimeException.class.getName())) {
                return null;
            }
            Class<?> type = fields.findClass(name);
            classes.put(name, type != null && Throwable.class.isAssignableFrom(type) ? type : null);
        }
        return classes.get(name);
    }

    void chargeFailure(long work) {
        wasted += work;
    }

    /** Returns false once so much work was wasted that only plain classes, which never fail, are worth trying. */
    boolean hasAttemptsLeft() {
        return wasted < TableLimits.WASTE;
    }

    /** Returns false if a cycle came out wrong; with {@code plainCycles} they close on classes that cannot. */
    private boolean buildAll(List<Integer> order, List<ThrowableBuilder> builders, boolean plainCycles) {
        Arrays.fill(built, null);
        List<ThrowableBuilder> unfinished = new ArrayList<>();
        for (int i = 0; i < order.size(); i++) {
            int index = order.get(i);
            boolean closesCycle = false;
            for (int other : table.get(index).references) {
                closesCycle |= built[other] == null;
            }
            built[index] = builders.get(i).build(closesCycle, closesCycle && plainCycles);
            if (closesCycle) {
                unfinished.add(builders.get(i));
            }
        }
        for (ThrowableBuilder builder : unfinished) {
            if (!builder.finish() && !plainCycles) {
                return false;
            }
        }
        return true;
    }

    /** Returns the indexes reachable from the first, in depth-first post-order. */
    private List<Integer> referredFirst() {
        record Visit(int index, Iterator<Integer> references) {}
        List<Integer> order = new ArrayList<>();
        boolean[] seen = new boolean[table.size()];
        Deque<Visit> path = new ArrayDeque<>();
        seen[0] = true;
        path.push(new Visit(0, table.get(0).references.iterator()));
        while (!path.isEmpty()) {
            Iterator<Integer> references = path.element().references();
            if (!references.hasNext()) {
                order.add(path.pop().index());
                continue;
            }
            int next = references.next();
            if (!seen[next]) {
                seen[next] = true;
                path.push(new Visit(next, table.get(next).references.iterator()));
            }
        }
        return order;
    }
}
