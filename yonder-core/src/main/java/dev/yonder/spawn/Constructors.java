package dev.yonder.spawn;

import static net.bytebuddy.jar.asm.Opcodes.AASTORE;
import static net.bytebuddy.jar.asm.Opcodes.ACC_PUBLIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.ACC_VARARGS;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ANEWARRAY;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.GETSTATIC;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEINTERFACE;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESPECIAL;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;
import static net.bytebuddy.jar.asm.Opcodes.V17;

import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;

/**
 * Makes an object that has a method {@code new} for each constructor of a class, with the same parameters. A peer calls
 * it like any other, so overloads, names, conversions and callbacks need no rules of their own.
 */
final class Constructors {
    static final String METHOD = "new";

    private static final String OBJECT = "java/lang/Object";
    private static final String TARGET = "target";
    private static final Type TARGET_TYPE = Type.getType(ObjIntConsumer.class);

    private Constructors() {}

    static Object of(Class<?> type, Runnable before, Consumer<Object> made) throws ReflectiveOperationException {
        List<Constructor<?>> constructors = usable(type);
        ObjIntConsumer<Object[]> target = (arguments, index) -> {
            before.run();
            try {
                made.accept(Access.construct(constructors.get(index), arguments));
            } catch (ReflectiveOperationException e) {
                Constructors.<RuntimeException>rethrow(
                        e instanceof InvocationTargetException t ? t.getTargetException() : e);
            }
        };
        // The simple name is what messages show.
        Class<?> generated = new Loader().define(write("yonder/constructors/" + type.getSimpleName(), constructors));
        generated.getField(TARGET).set(null, target);
        return generated.getConstructor().newInstance();
    }

    /** The public ones. In a class that is not public itself, people leave the modifier out. */
    private static List<Constructor<?>> usable(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers()) || Gate.isForbidden(type)) {
            throw new IllegalArgumentException(
                    type.getName() + " cannot be a worker's object; name a concrete class that can be served");
        }
        if (type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers())) {
            throw new IllegalArgumentException(type.getName() + " is an inner class; make it a static one");
        }
        List<Constructor<?>> usable = new ArrayList<>();
        String problem = " has no public constructor";
        for (Constructor<?> constructor : Members.declaredConstructors(type)) {
            int modifiers = constructor.getModifiers();
            boolean shown = Modifier.isPublic(modifiers)
                    || !(Modifier.isPublic(type.getModifiers()) || Modifier.isPrivate(modifiers));
            String why = Members.whyUnusable(constructor);
            if (shown && why != null) {
                problem = " has no constructor that can be used: " + why;
            } else if (shown && Access.open(constructor)) {
                usable.add(constructor);
            }
        }
        if (usable.isEmpty()) {
            throw new IllegalArgumentException(type.getName() + problem);
        }
        return usable;
    }

    private static byte[] write(String name, List<Constructor<?>> constructors) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC, name, null, OBJECT, null);
        writer.visitField(ACC_PUBLIC | ACC_STATIC, TARGET, TARGET_TYPE.getDescriptor(), null, null);
        MethodVisitor init = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        init.visitVarInsn(ALOAD, 0);
        init.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        init.visitInsn(RETURN);
        init.visitMaxs(0, 0);
        for (int index = 0; index < constructors.size(); index++) {
            writeMethod(writer, name, constructors.get(index), index);
        }
        return writer.toByteArray();
    }

    /** Writes {@code target.accept(new Object[] {parameters...}, index)}. */
    private static void writeMethod(ClassWriter writer, String owner, Constructor<?> constructor, int index) {
        MethodVisitor code = writer.visitMethod(
                ACC_PUBLIC | (constructor.isVarArgs() ? ACC_VARARGS : 0),
                METHOD,
                Type.getConstructorDescriptor(constructor),
                Signatures.of(constructor),
                null);
        Parameter[] parameters = constructor.getParameters();
        code.visitFieldInsn(GETSTATIC, owner, TARGET, TARGET_TYPE.getDescriptor());
        code.visitLdcInsn(parameters.length);
        code.visitTypeInsn(ANEWARRAY, OBJECT);
        int slot = 1;
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].isNamePresent()) {
                code.visitParameter(parameters[i].getName(), 0);
            }
            Type type = Type.getType(parameters[i].getType());
            code.visitInsn(DUP);
            code.visitLdcInsn(i);
            code.visitVarInsn(type.getOpcode(ILOAD), slot);
            if (parameters[i].getType().isPrimitive()) {
                Type box = Type.getType(Classes.boxed(parameters[i].getType()));
                code.visitMethodInsn(
                        INVOKESTATIC, box.getInternalName(), "valueOf", Type.getMethodDescriptor(box, type), false);
            }
            code.visitInsn(AASTORE);
            slot += type.getSize();
        }
        code.visitLdcInsn(index);
        code.visitMethodInsn(INVOKEINTERFACE, TARGET_TYPE.getInternalName(), "accept", "(Ljava/lang/Object;I)V", true);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    @SuppressWarnings("unchecked") // The caller is reflection, which takes any exception.
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }
}
