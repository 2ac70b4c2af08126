package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import dev.yonder.objects.subclass.TrackedValue.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/**
 * A frame that learns from {@code getClass() == other.getClass()}. In the branch where that holds, {@code other} is a
 * proxy only if {@code this} is.
 */
final class ClassCheckFrame extends Frame<TrackedValue> {
    private TrackedValue condition = TrackedValue.HARMLESS;

    /** The frame after a jump on such a check, from which both branches start. */
    private @Nullable Frame<TrackedValue> beforeBranch;

    ClassCheckFrame(int locals, int stack) {
        super(locals, stack);
    }

    @Override
    public void execute(AbstractInsnNode instruction, Interpreter<TrackedValue> interpreter) throws AnalyzerException {
        int top = getStackSize() - 1;
        condition = switch (instruction.getOpcode()) {
            case IF_ACMPEQ, IF_ACMPNE -> TrackedValue.comparing(getStack(top), getStack(top - 1));
            case IFEQ, IFNE -> getStack(top);
            default -> TrackedValue.HARMLESS;
        };
        super.execute(instruction, interpreter);
        if (instruction.getOpcode() == ASTORE) {
            forget(((VarInsnNode) instruction).var);
        }
        boolean isCheck = condition.kind == Kind.SAME_CLASS && condition.local != TrackedValue.NO_LOCAL;
        beforeBranch = isCheck && !getLocal(condition.local).sources.isEmpty() ? new Frame<>(this) : null;
    }

    @Override
    public void initJumpTarget(int opcode, @Nullable LabelNode target) {
        if (beforeBranch != null) {
            init(beforeBranch);
            if ((target != null) == (opcode == IF_ACMPEQ || opcode == IFNE)) {
                setLocal(condition.local, new TrackedValue(Kind.OBJECT, condition.sources, TrackedValue.NO_LOCAL));
                forget(condition.local);
            }
        }
    }

    /** After a store to a local variable, no other value says anything about it. */
    private void forget(int local) {
        for (int i = 0; i < getLocals(); i++) {
            if (getLocal(i).local == local) {
                setLocal(i, getLocal(i).about(TrackedValue.NO_LOCAL));
            }
        }
        for (int i = 0; i < getStackSize(); i++) {
            if (getStack(i).local == local) {
                setStack(i, getStack(i).about(TrackedValue.NO_LOCAL));
            }
        }
    }
}
