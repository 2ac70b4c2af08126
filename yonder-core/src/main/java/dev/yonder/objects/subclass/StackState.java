package dev.yonder.objects.subclass;

import java.util.ArrayList;
import java.util.List;

/** The local variables and operand stack at one point of a method. A long or double takes two slots, as in the JVM. */
final class StackState {
    private final List<TrackedValue> locals;
    private final List<TrackedValue> stack;

    StackState() {
        this(List.of(), List.of());
    }

    private StackState(List<TrackedValue> locals, List<TrackedValue> stack) {
        this.locals = new ArrayList<>(locals);
        this.stack = new ArrayList<>(stack);
    }

    StackState copy() {
        return new StackState(locals, stack);
    }

    /** The frame with which an exception handler starts. */
    StackState catching() {
        return new StackState(locals, List.of(TrackedValue.from(ValueSource.Foreign.ANYTHING)));
    }

    void push(TrackedValue value) {
        stack.add(value);
    }

    TrackedValue pop() {
        return stack.remove(stack.size() - 1);
    }

    /** Pops some slots, then pushes some harmless ones. */
    void replace(int popped, int pushed) {
        for (int i = 0; i < popped; i++) {
            pop();
        }
        for (int i = 0; i < pushed; i++) {
            push(TrackedValue.HARMLESS);
        }
    }

    /** Copies the top {@code count} slots to below the {@code skipped} ones under them. */
    void duplicate(int count, int skipped) {
        int top = stack.size();
        stack.addAll(top - count - skipped, List.copyOf(stack.subList(top - count, top)));
    }

    TrackedValue load(int local) {
        TrackedValue value = local < locals.size() ? locals.get(local) : TrackedValue.HARMLESS;
        return value.kind() == TrackedValue.Kind.OBJECT ? value.about(local) : value;
    }

    void store(int local, TrackedValue value) {
        while (locals.size() <= local) {
            locals.add(TrackedValue.HARMLESS);
        }
        locals.set(local, value);
        forget(locals, local);
        forget(stack, local);
    }

    private static void forget(List<TrackedValue> slots, int local) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i).local() == local) {
                slots.set(i, slots.get(i).about(TrackedValue.NO_LOCAL));
            }
        }
    }

    /** Takes a condition as true. An object with the exact class of another is a shell only if the other is. */
    void assume(TrackedValue condition) {
        if (condition.kind() == TrackedValue.Kind.SAME_CLASS
                && condition.local() != TrackedValue.NO_LOCAL
                && !load(condition.local()).origins().isEmpty()) {
            store(
                    condition.local(),
                    new TrackedValue(TrackedValue.Kind.OBJECT, condition.origins(), TrackedValue.NO_LOCAL));
        }
    }

    /** Widens this frame to cover another, and tells whether that changed it. */
    boolean absorb(StackState other) {
        while (locals.size() < other.locals.size()) {
            locals.add(TrackedValue.HARMLESS);
        }
        boolean localsChanged = absorb(locals, other.locals);
        return absorb(stack, other.stack) || localsChanged;
    }

    @SuppressWarnings("ReferenceEquality") // merge returns its receiver when nothing changes
    private static boolean absorb(List<TrackedValue> slots, List<TrackedValue> others) {
        boolean changed = false;
        for (int i = 0; i < Math.min(slots.size(), others.size()); i++) {
            TrackedValue merged = slots.get(i).merge(others.get(i));
            changed |= slots.set(i, merged) != merged;
        }
        return changed;
    }
}
