package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes the start of a method: tests that lead to its own code, and then the code that forwards if none did. */
final class Guard {
    static final int MAX_STACK = 6;

    /** By {@link Type#getSort}. */
    private static final List<String> BOXES =
            List.of("Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double");

    final MethodVisitor code;
    private final List<Type> operands = new ArrayList<>();
    private final Type result;
    private final boolean hasFrames;
    private final Label ownCode = new Label();

    Guard(MethodVisitor code, boolean isStatic, String descriptor, boolean hasFrames) {
        this.code = code;
        if (!isStatic) {
            operands.add(Type.getObjectType(Accessor.OBJECT));
        }
        operands.addAll(List.of(Type.getArgumentTypes(descriptor)));
        this.result = Type.getReturnType(descriptor);
        this.hasFrames = hasFrames;
    }

    /** The quick test: the first operand is no proxy if this field of it is not zero. */
    void passIfSet(String owner, String field, String descriptor) {
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, owner, field, descriptor);
        int sort = Type.getType(descriptor).getSort();
        if (sort == Type.LONG || sort == Type.FLOAT || sort == Type.DOUBLE) {
            code.visitInsn(sort == Type.LONG ? LCONST_0 : sort == Type.FLOAT ? FCONST_0 : DCONST_0);
            code.visitInsn(sort == Type.LONG ? LCMP : sort == Type.FLOAT ? FCMPL : DCMPL);
        }
        code.visitJumpInsn(sort >= Type.ARRAY ? IFNONNULL : IFNE, ownCode);
    }

    /** The sure test, on those operands. */
    void passUnless(Bridge test, int... slots) {
        for (int slot : slots) {
            code.visitVarInsn(ALOAD, slot);
        }
        test.call(code);
        code.visitJumpInsn(IFEQ, ownCode);
    }

    /** Ends the guard. The operand {@code proxy}, which is 0 or 1, is passed first. */
    void forward(String site, int proxy) {
        code.visitLdcInsn(site);
        push(operands.size());
        code.visitTypeInsn(ANEWARRAY, Accessor.OBJECT);
        int slot = 0;
        for (int i = 0; i < operands.size(); i++) {
            Type type = operands.get(i);
            code.visitInsn(DUP);
            push(i <= proxy ? proxy - i : i);
            code.visitVarInsn(type.getOpcode(ILOAD), slot);
            if (type.getSort() < Type.ARRAY) {
                String valueOf = "(" + type.getDescriptor() + ")L" + boxOf(type) + ";";
                code.visitMethodInsn(INVOKESTATIC, boxOf(type), "valueOf", valueOf, false);
            }
            code.visitInsn(AASTORE);
            slot += type.getSize();
        }
        Bridge.FORWARD.call(code);
        returnResult();
        code.visitLabel(ownCode);
        if (hasFrames) {
            code.visitFrame(F_SAME, 0, null, 0, null);
            code.visitInsn(NOP); // The method's own code may start with a frame too.
        }
    }

    private void returnResult() {
        if (result.getSort() >= Type.ARRAY) {
            code.visitTypeInsn(CHECKCAST, result.getInternalName());
        } else if (result.getSort() != Type.VOID) {
            code.visitTypeInsn(CHECKCAST, boxOf(result));
            code.visitMethodInsn(
                    INVOKEVIRTUAL,
                    boxOf(result),
                    result.getClassName() + "Value",
                    "()" + result.getDescriptor(),
                    false);
        }
        code.visitInsn(result.getOpcode(IRETURN));
    }

    private void push(int value) {
        if (ICONST_0 + value <= ICONST_5) {
            code.visitInsn(ICONST_0 + value);
        } else {
            code.visitIntInsn(SIPUSH, value);
        }
    }

    private static String boxOf(Type primitive) {
        return "java/lang/" + BOXES.get(primitive.getSort());
    }
}
