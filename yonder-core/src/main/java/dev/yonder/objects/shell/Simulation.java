package dev.yonder.objects.shell;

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

/** One pass over a method's code, which notes in its {@link Body} where the operands of each {@link Use} came from. */
final class Simulation extends MethodVisitor {
    private final Body body;
    private final Lineage lineage;
    private final Branches branches;
    private int uses;

    /** Null in code that no jump seen so far reaches. */
    private @Nullable Frame frame;

    Simulation(Body body, Lineage lineage) {
        super(ASM9);
        this.body = body;
        this.lineage = lineage;
        this.branches = new Branches(body.joins);
        // Only Java serialization runs that method, and it never yields a shell.
        this.frame = body.method.name().equals("$deserializeLambda$") ? null : body.entry.copy();
        body.instructions = 0;
    }

    /** Counts an instruction and returns the frame before it. */
    private @Nullable Frame step() {
        body.instructions++;
        return frame;
    }

    private void step(int popped, int pushed) {
        Frame now = step();
        if (now != null) {
            now.replace(popped, pushed);
        }
    }

    @Override
    public void visitInsn(int opcode) {
        Frame now = step();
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
        Frame now = step();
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
        Frame now = step();
        if (now == null) {
            return;
        }
        if (opcode != CHECKCAST) {
            now.replace(opcode == NEW ? 0 : 1, 1);
        } else if (!lineage.fits(named)) {
            now.pop();
            push(now, named, Origin.Foreign.ANYTHING);
        }
    }

    @Override
    public void visitLdcInsn(Object constant) {
        Frame now = step();
        if (now == null) {
            return;
        }
        if (constant instanceof Type) {
            now.push(Value.CLASS_LITERAL);
        } else if (constant instanceof ConstantDynamic dynamic) {
            push(now, Type.getType(dynamic.getDescriptor()), Origin.Foreign.ANYTHING);
        } else {
            now.replace(0, constant instanceof Long || constant instanceof Double ? 2 : 1);
        }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        Use use = nextUse(opcode, new Member(owner, name, descriptor));
        Frame now = step();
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
        Use use = nextUse(opcode, new Member(owner, name, descriptor));
        Frame now = step();
        if (now == null) {
            return;
        }
        List<Value> operands = pop(now, opcode != INVOKESTATIC, Type.getArgumentTypes(descriptor));
        use.operands = originsOf(operands);
        if (opcode != INVOKESTATIC && name.equals("getClass") && descriptor.equals("()Ljava/lang/Class;")) {
            now.push(new Value(Value.Kind.CLASS, use.operand(0), operands.get(0).local()));
        } else if (name.equals("equals")
                && operands.size() == 2
                && descriptor.endsWith(")Z")
                && owner.startsWith("java/")) {
            now.push(Value.comparing(operands.get(0), operands.get(1)));
        } else {
            push(now, Type.getReturnType(descriptor), use);
        }
    }

    /** A lambda or method reference counts as a call, with what it captures and then anything at all. */
    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        boolean lambda = bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory");
        Use use = lambda ? nextUse((Handle) arguments[1]) : null;
        Frame now = step();
        if (now == null) {
            return;
        }
        List<Set<Origin>> operands = originsOf(pop(now, false, Type.getArgumentTypes(descriptor)));
        if (use == null) {
            push(now, Type.getReturnType(descriptor), Origin.Foreign.ANYTHING);
            return;
        }
        if (use.target.isConstructor()) {
            operands.add(0, Set.of());
        }
        for (Type passedLater : ((Type) arguments[2]).getArgumentTypes()) {
            operands.add(lineage.fits(passedLater) ? Set.of(Origin.Foreign.ANYTHING) : Set.of());
        }
        use.operands = operands;
        now.push(Value.HARMLESS);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        Frame now = step();
        Frame taken = null;
        if (now != null) {
            Value condition = popCondition(opcode, now);
            taken = now.copy();
            (opcode == IF_ACMPEQ || opcode == IFNE ? taken : now).assume(condition);
            taken.replace(0, opcode == JSR ? 1 : 0);
        }
        branches.jump(taken, target);
        if (opcode == GOTO) {
            frame = null;
        }
    }

    private static Value popCondition(int opcode, Frame now) {
        switch (opcode) {
            case IF_ACMPEQ, IF_ACMPNE -> {
                return Value.comparing(now.pop(), now.pop());
            }
            case IFEQ, IFNE -> {
                return now.pop();
            }
            case GOTO, JSR -> {}
            case IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL -> now.replace(1, 0);
            default -> now.replace(2, 0);
        }
        return Value.HARMLESS;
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

    private Use nextUse(Handle method) {
        int opcode = switch (method.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKESPECIAL, H_NEWINVOKESPECIAL -> INVOKESPECIAL;
            default -> INVOKEVIRTUAL;
        };
        return nextUse(opcode, new Member(method.getOwner(), method.getName(), method.getDesc()));
    }

    /** Every pass gets the same instance for the same instruction. */
    private Use nextUse(int opcode, Member target) {
        if (uses == body.uses.size()) {
            body.uses.add(new Use(body.method, opcode, target));
        }
        return body.uses.get(uses++);
    }

    private void push(Frame now, Type type, Origin origin) {
        if (type.getSize() == 1) {
            now.push(Value.of(type, origin, lineage));
        } else {
            now.replace(0, type.getSize());
        }
    }

    private static List<Value> pop(Frame now, boolean receiver, Type[] arguments) {
        List<Value> operands = new ArrayList<>();
        for (int i = arguments.length - 1; i >= 0; i--) {
            now.replace(arguments[i].getSize() - 1, 0);
            operands.add(0, now.pop());
        }
        if (receiver) {
            operands.add(0, now.pop());
        }
        return operands;
    }

    private static List<Set<Origin>> originsOf(List<Value> values) {
        List<Set<Origin>> origins = new ArrayList<>(values.size());
        for (Value value : values) {
            origins.add(value.origins());
        }
        return origins;
    }
}
