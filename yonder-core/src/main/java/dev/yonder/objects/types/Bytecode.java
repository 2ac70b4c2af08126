package dev.yonder.objects.types;

import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The steps that the readers and writers of class files share. */
public final class Bytecode {
    private Bytecode() {}

    /** Reads a class file, by its internal name, as {@code viewer} sees it. Returns null if it cannot be read. */
    public static @Nullable ClassReader read(Class<?> viewer, String name) {
        try (InputStream in = viewer.getResourceAsStream("/" + name + ".class")) {
            if (in == null) {
                return null;
            }
            byte[] bytes = in.readAllBytes();
            // ASM rejects versions newer than itself, though the instructions have been the same since Java 7.
            bytes[6] = 0;
            bytes[7] = V17;
            return new ClassReader(bytes);
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException unreadable) {
            return null;
        }
    }

    /** Writes the empty constructor of a class that extends {@code Object}. */
    public static void writeConstructor(ClassWriter out) {
        MethodVisitor code = out.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    /** Writes code that puts the arguments of an instance method on the stack, as an {@code Object[]}. */
    public static void pushArguments(MethodVisitor code, Class<?>[] parameters) {
        code.visitIntInsn(SIPUSH, parameters.length);
        code.visitTypeInsn(ANEWARRAY, "java/lang/Object");
        int slot = 1;
        for (int i = 0; i < parameters.length; i++) {
            Type type = Type.getType(parameters[i]);
            code.visitInsn(DUP);
            code.visitIntInsn(SIPUSH, i);
            code.visitVarInsn(type.getOpcode(ILOAD), slot);
            if (parameters[i].isPrimitive()) {
                Type box = Type.getType(Classes.boxed(parameters[i]));
                String valueOf = Type.getMethodDescriptor(box, type);
                code.visitMethodInsn(INVOKESTATIC, box.getInternalName(), "valueOf", valueOf, false);
            }
            code.visitInsn(AASTORE);
            slot += type.getSize();
        }
    }

    /** Writes code that returns the object on the stack as a {@code result}. */
    public static void returnResult(MethodVisitor code, Class<?> result) {
        Type type = Type.getType(result);
        if (result != void.class) {
            String box = Type.getInternalName(Classes.boxed(result));
            code.visitTypeInsn(CHECKCAST, box);
            if (result.isPrimitive()) {
                String unbox = result.getName().concat("Value");
                code.visitMethodInsn(INVOKEVIRTUAL, box, unbox, Type.getMethodDescriptor(type), false);
            }
        }
        code.visitInsn(type.getOpcode(IRETURN));
    }
}
