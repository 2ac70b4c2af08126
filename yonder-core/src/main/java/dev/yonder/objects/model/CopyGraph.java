package dev.yonder.objects.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The work that one deep copy puts off until its outermost object is done. A cycle leads to objects whose fields are
 * not yet set, and these must not be hashed or compared. A long path would overflow the stack.
 */
public final class CopyGraph {
    private final Set<Object> unfinished = Collections.newSetFromMap(new IdentityHashMap<>(4));
    private final Map<Object, Consumer<List<@Nullable Object>>> postponed = new LinkedHashMap<>(0);
    private final List<Runnable> fillers = new ArrayList<>(0);
    private int links;

    /** Notes that the parts of {@code object} are being copied. Returns false if they already are, further out. */
    public boolean enter(Object object) {
        return unfinished.add(object);
    }

    public void leave(Object object) {
        unfinished.remove(object);
    }

    /** Puts off the parts of an object. The sender's {@code finisher} adds them to a list, and the receiver's reads one. */
    public void postpone(Object slot, Consumer<List<@Nullable Object>> finisher) {
        links++;
        postponed.put(slot, finisher);
    }

    /** The slot of the first object that is still put off, if any is. */
    public @Nullable Object firstPostponed() {
        return postponed.isEmpty() ? null : postponed.keySet().iterator().next();
    }

    /** Finishes an object, which may put off more. The receiver skips one that was in a field which its class lacks. */
    public void finish(@Nullable Object slot, List<@Nullable Object> parts) {
        Consumer<List<@Nullable Object>> finisher = postponed.remove(slot);
        if (finisher != null) {
            finisher.accept(parts);
        }
    }

    /** Once there is a cycle, any object that is mentioned again may lead into it. */
    public void noteMention(Object object) {
        if (links > 0 || unfinished.contains(object)) {
            links++;
        }
    }

    /** Grows whenever a value is read that may lead to an unfinished object. */
    public int links() {
        return links;
    }

    public void fillLater(Runnable filler) {
        fillers.add(filler);
    }

    public int unfilled() {
        return fillers.size();
    }

    /** Fills the sets and maps. An element's hash code may depend on another of them, hence the second round. */
    public void fill() {
        fillers.forEach(Runnable::run);
        if (fillers.size() > 1) {
            fillers.forEach(Runnable::run);
        }
    }
}
