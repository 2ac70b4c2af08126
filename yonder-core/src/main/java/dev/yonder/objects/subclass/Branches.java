package dev.yonder.objects.subclass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.Label;
import org.jspecify.annotations.Nullable;

/** Carries frames along the jumps and exception edges that one pass over a method meets. */
final class Branches {
    private record Guarded(Label start, Label end, Label handler) {}

    private final Map<Integer, StackState> joins;

    /** Each pass has its own labels, but meets them in the same order. */
    private final Map<Label, Integer> numbers = new HashMap<>();

    private final Set<Label> passed = new HashSet<>();
    private final List<Guarded> guarded = new ArrayList<>();
    private boolean settled = true;

    Branches(Map<Integer, StackState> joins) {
        this.joins = joins;
    }

    void guard(Label start, Label end, Label handler) {
        guarded.add(new Guarded(start, end, handler));
        number(handler);
    }

    /** Sends a frame to a label; null stands for code not yet known to be reached. */
    void jump(@Nullable StackState frame, Label target) {
        int number = number(target);
        if (frame != null) {
            StackState known = joins.putIfAbsent(number, frame.copy());
            if ((known == null || known.absorb(frame)) && passed.contains(target)) {
                settled = false;
            }
        }
    }

    /** Returns the frame after a label, given the one that falls into it. */
    @Nullable
    StackState arrive(@Nullable StackState frame, Label label) {
        jump(frame, label);
        passed.add(label);
        StackState joined = joins.get(number(label));
        if (joined == null) {
            return null;
        }
        mayThrow(joined);
        return joined.copy();
    }

    /** Shows the locals to the handlers that cover the current instruction. */
    void mayThrow(StackState frame) {
        for (Guarded range : guarded) {
            if (passed.contains(range.start) && !passed.contains(range.end)) {
                jump(frame.catching(), range.handler);
            }
        }
    }

    /** Whether no jump backwards brought anything new. */
    boolean settled() {
        return settled;
    }

    private int number(Label label) {
        Integer known = numbers.putIfAbsent(label, numbers.size());
        return known == null ? numbers.size() - 1 : known;
    }
}
