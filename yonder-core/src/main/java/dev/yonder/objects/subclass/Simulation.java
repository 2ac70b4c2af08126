package dev.yonder.objects.subclass;

import static net.bytebuddy.jar.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.ConstantDynamic;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** One pass over a method's code, which notes in its {@link MethodFacts} where the operands of each {@link MemberUse} came from. */
final class Simulation extends MethodVisitor {
    private final MethodFacts body;
    private final Supertypes supertypes;
    private final Branches branches;
    private int uses;

    /** Null in code that no jump seen so far reaches. */
    private @Nullable StackState frame;

    Simulation(MethodFacts body, Supertypes supertypes) {
        super(ASM9);
        this.body = body;
        this.supertypes = supertypes;
        this.branches = new Branches(body.joins);
        // Only Java serialization runs that method, and it never yields a shell.
        this.frame = body.method.name().equals("$deserializeLambda$") ? null : body.entry.copy();
        body.instructions = 0;
    }

    /** Counts an instruction and returns the frame before it. */
    private @Nullable StackState step() {
        body.instructions++;
        return frame;
    }

    private void step(int popped, int pushed) {
        StackState now = step();
        if (now != null) {
            now.replace(popped, pushed);
        }
    }

    @Override
    public void visitInsn(int opcode) {
        StackState now = step();
        if (now == null) {
            return;
        }
        if (opcode == ARETURN) {
            body.returned.addAll(now.pop().origins());
        }
        if ((opcode >= IRETURN && opcode <= RETURN) || opcode == ATHROW) {
            frame = null;
        } else {
            StackEffects.apply(opcode, now);
        }
    }

    @Override
    public void visitVarInsn(int opcode, int local) {
        StackState now = step();
        if (now == null) {
            return;
        }
        switch (opcode) {
            case ALOAD -> now.push(now.load(local));
            case ASTORE -> {
                now.store(local, now.pop());
                branches.mayThrow(now);
            }
            case ILOAD, FLOAD -> now.replace(0, 1);
            case LLOAD, DLOAD -> now.replace(0, 2);
            case ISTORE, FSTORE -> now.replace(1, 0);
            case LSTORE, DSTORE -> now.replace(2, 0);
            default -> frame = null; // RET: the code after the JSR goes on with the frame it had
        }
    }

    @Override
    public void visitIincInsn(int local, int increment) {
        step(0, 0);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        step(opcode == NEWARRAY ? 1 : 0, 1);
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        step(dimensions, 1);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        Type named = Type.getObjectType(type);
        body.hasInstanceof |= opcode == INSTANCEOF;
        StackState now = step();
        if (now == null) {
            return;
        }
        if (opcode != CHECKCAST) {
            now.replace(opcode == NEW ? 0 : 1, 1);
        } else if (!supertypes.fits(named)) {
            now.pop();
            push(now, named, ValueSource.Foreign.ANYTHING);
        }
    }

    @Override
    public void visitLdcInsn(Object constant) {
        StackState now = step();
        if (now == null) {
            return;
        }
        if (constant instanceof Type) {
            now.push(TrackedValue.CLASS_LITERAL);
        } else if (constant instanceof ConstantDynamic dynamic) {
            push(now, Type.getType(dynamic.getDescriptor()), ValueSource.Foreign.ANYTHING);
        } else {
            now.replace(0, constant instanceof Long || constant instanceof Double ? 2 : 1);
        }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        MemberUse use = nextUse(opcode, new MemberRef(owner, name, descriptor));
        StackState now = step();
        if (now != null) {
            Type type = Type.getType(descriptor);
            boolean write = opcode == PUTFIELD || opcode == PUTSTATIC;
            Type[] stored = write ? new Type[] {type} : new Type[0];
            use.operands = originsOf(pop(now, opcode == GETFIELD || opcode == PUTFIELD, stored));
            push(now, write ? Type.VOID_TYPE : type, use);
        }
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        MemberUse use = nextUse(opcode, new MemberRef(owner, name, descriptor));
        StackState now = step();
        if (now == null) {
            return;
        }
        List<TrackedValue> operands = pop(now, opcode != INVOKESTATIC, Type.getArgumentTypes(descriptor));
        use.operands = originsOf(operands);
        if (opcode != INVOKESTATIC && name.equals("getClass") && descriptor.equals("()Ljava/lang/Class;")) {
            now.push(new TrackedValue(
                    TrackedValue.Kind.CLASS, use.operand(0), operands.get(0).local()));
        } else if (name.equals("equals")
                && operands.size() == 2
                && descriptor.endsWith(")Z")
                && owner.startsWith("java/")) {
            now.push(TrackedValue.comparing(operands.get(0), operands.get(1)));
        } else {
            push(now, Type.getReturnType(descriptor), use);
        }
    }

    /** A lambda or method reference counts as a call, with what it captures and then anything at all. */
    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        boolean lambda = bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory");
        MemberUse use = lambda ? nextUse((Handle) arguments[1]) : null;
        StackState now = step();
        if (now == null) {
            return;
        }
        List<Set<ValueSource>> operands = originsOf(pop(now, false, Type.getArgumentTypes(descriptor)));
        if (use == null) {
            push(now, Type.getReturnType(descriptor), ValueSource.Foreign.ANYTHING);
            return;
        }
        if (use.target.isConstructor()) {
            operands.add(0, Set.of());
        }
        for (Type passedLater : ((Type) arguments[2]).getArgumentTypes()) {
            operands.add(supertypes.fits(passedLater) ? Set.of(ValueSource.Foreign.ANYTHING) : Set.of());
        }
        use.operands = operands;
        now.push(TrackedValue.HARMLESS);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        StackState now = step();
        StackState taken = null;
        if (now != null) {
            TrackedValue condition = popCondition(opcode, now);
            taken = now.copy();
            (opcode == IF_ACMPEQ || opcode == IFNE ? taken : now).assume(condition);
            taken.replace(0, opcode == JSR ? 1 : 0);
        }
        branches.jump(taken, target);
        if (opcode == GOTO) {
            frame = null;
        }
    }

    private static TrackedValue popCondition(int opcode, StackState now) {
        switch (opcode) {
            case IF_ACMPEQ, IF_ACMPNE -> {
                return TrackedValue.comparing(now.pop(), now.pop());
            }
            case IFEQ, IFNE -> {
                return now.pop();
            }
            case GOTO, JSR -> {}
            case IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL -> now.replace(1, 0);
            default -> now.replace(2, 0);
        }
        return TrackedValue.HARMLESS;
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
        visitLookupSwitchInsn(otherwise, new int[0], cases);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
        step(1, 0);
        branches.jump(frame, otherwise);
        for (Label label : cases) {
            branches.jump(frame, label);
        }
        frame = null;
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
        branches.guard(start, end, handler);
    }

    @Override
    public void visitLabel(Label label) {
        frame = branches.arrive(frame, label);
    }

    @Override
    public void visitEnd() {
        body.settled = branches.settled();
    }

    private MemberUse nextUse(Handle method) {
        int opcode = switch (method.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKESPECIAL, H_NEWINVOKESPECIAL -> INVOKESPECIAL;
            default -> INVOKEVIRTUAL;
        };
        return nextUse(opcode, new MemberRef(method.getOwner(), method.getName(), method.getDesc()));
    }

    /** Every pass gets the same instance for the same instruction. */
    private MemberUse nextUse(int opcode, MemberRef target) {
        if (uses == body.uses.size()) {
            body.uses.add(new MemberUse(body.method, opcode, target));
        }
        return body.uses.get(uses++);
    }

    private void push(StackState now, Type type, ValueSource origin) {
        if (type.getSize() == 1) {
            now.push(TrackedValue.of(type, origin, supertypes));
        } else {
            now.replace(0, type.getSize());
        }
    }

    private static List<TrackedValue> pop(StackState now, boolean receiver, Type[] arguments) {
        List<TrackedValue> operands = new ArrayList<>();
        for (int i = arguments.length - 1; i >= 0; i--) {
            now.replace(arguments[i].getSize() - 1, 0);
            operands.add(0, now.pop());
        }
        if (receiver) {
            operands.add(0, now.pop());
        }
        return operands;
    }

    private static List<Set<ValueSource>> originsOf(List<TrackedValue> values) {
        List<Set<ValueSource>> origins = new ArrayList<>(values.size());
        for (TrackedValue value : values) {
            origins.add(value.origins());
        }
        return origins;
    }
}
