package dev.yonder.objects.shell;

import java.util.ArrayList;
import java.util.List;

/** The local variables and operand stack at one point of a method. A long or double takes two slots, as in the JVM. */
final class Frame {
    private final List<Value> locals;
    private final List<Value> stack;

    Frame() {
        this(List.of(), List.of());
    }

    private Frame(List<Value> locals, List<Value> stack) {
        this.locals = new ArrayList<>(locals);
        this.stack = new ArrayList<>(stack);
    }

    Frame copy() {
        return new Frame(locals, stack);
    }

    /** The frame with which an exception handler starts. */
    Frame catching() {
        return new Frame(locals, List.of(Value.from(Origin.Foreign.ANYTHING)));
    }

    void push(Value value) {
        stack.add(value);
    }

    Value pop() {
        return stack.remove(stack.size() - 1);
    }

    /** Pops some slots, then pushes some harmless ones. */
    void replace(int popped, int pushed) {
        for (int i = 0; i < popped; i++) {
            pop();
        }
        for (int i = 0; i < pushed; i++) {
            push(Value.HARMLESS);
        }
    }

    /** Copies the top {@code count} slots to below the {@code skipped} ones under them. */
    void duplicate(int count, int skipped) {
        int top = stack.size();
        stack.addAll(top - count - skipped, List.copyOf(stack.subList(top - count, top)));
    }

    Value load(int local) {
        Value value = local < locals.size() ? locals.get(local) : Value.HARMLESS;
        return value.kind() == Value.Kind.OBJECT ? value.about(local) : value;
    }

    void store(int local, Value value) {
        while (locals.size() <= local) {
            locals.add(Value.HARMLESS);
        }
        locals.set(local, value);
        forget(locals, local);
        forget(stack, local);
    }

    private static void forget(List<Value> slots, int local) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i).local() == local) {
                slots.set(i, slots.get(i).about(Value.NO_LOCAL));
            }
        }
    }

    /** Takes a condition as true. An object with the exact class of another is a shell only if the other is. */
    void assume(Value condition) {
        if (condition.kind() == Value.Kind.SAME_CLASS
                && condition.local() != Value.NO_LOCAL
                && !load(condition.local()).origins().isEmpty()) {
            store(condition.local(), new Value(Value.Kind.OBJECT, condition.origins(), Value.NO_LOCAL));
        }
    }

    /** Widens this frame to cover another, and tells whether that changed it. */
    boolean absorb(Frame other) {
        while (locals.size() < other.locals.size()) {
            locals.add(Value.HARMLESS);
        }
        boolean localsChanged = absorb(locals, other.locals);
        return absorb(stack, other.stack) || localsChanged;
    }

    @SuppressWarnings("ReferenceEquality") // merge returns its receiver when nothing changes
    private static boolean absorb(List<Value> slots, List<Value> others) {
        boolean changed = false;
        for (int i = 0; i < Math.min(slots.size(), others.size()); i++) {
            Value merged = slots.get(i).merge(others.get(i));
            changed |= slots.set(i, merged) != merged;
        }
        return changed;
    }
}
