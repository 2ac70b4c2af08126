package dev.yonder.spawn;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Bytecode;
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
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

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
        Bytecode.writeConstructor(writer);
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
        for (Parameter parameter : constructor.getParameters()) {
            if (parameter.isNamePresent()) {
                code.visitParameter(parameter.getName(), 0);
            }
        }
        code.visitFieldInsn(GETSTATIC, owner, TARGET, TARGET_TYPE.getDescriptor());
        Bytecode.pushArguments(code, constructor.getParameterTypes());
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
