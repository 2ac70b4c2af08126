package dev.yonder.objects.extension;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.yonder.objects.types.Bytecode;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Inheritance;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes an extension's class, which names only its parents' types and the JDK's. The override with index {@code i} is
 * {@code return handler.apply(i).apply(this, arguments)}.
 */
final class ExtensionWriter {
    static final String HANDLER = "yonder$overrides";

    private static final Type HANDLER_TYPE = Type.getType(IntFunction.class);
    private static final String OBJECT = "Ljava/lang/Object;";

    private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final String name;
    private final String superclass;

    private ExtensionWriter(String name, Inheritance parents) {
        this.name = name.replace('.', '/');
        this.superclass = Type.getInternalName(parents.superclass());
        String[] interfaces =
                parents.interfaces().stream().map(Type::getInternalName).toArray(String[]::new);
        out.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, this.name, null, superclass, interfaces);
        out.visitField(ACC_PRIVATE | ACC_FINAL | ACC_SYNTHETIC, HANDLER, HANDLER_TYPE.getDescriptor(), null, null);
    }

    static byte[] write(String name, Inheritance parents, List<Inheritance.Inherited> overridden) {
        ExtensionWriter writer = new ExtensionWriter(name, parents);
        for (Operation constructor : parents.constructors()) {
            writer.writeConstructor(constructor.executable());
        }
        Set<String> taken = finalBridges(parents.superclass());
        for (int i = 0; i < overridden.size(); i++) {
            for (Method declaration : overridden.get(i).declarations()) {
                if (taken.add(keyOf(declaration))) {
                    writer.writeOverride(declaration, i);
                }
            }
        }
        return writer.out.toByteArray();
    }

    /** The extension's constructor takes the handler, and then what the superclass's takes. */
    static MethodType constructorType(Executable inherited) {
        return MethodType.methodType(void.class, IntFunction.class, inherited.getParameterTypes());
    }

    /** Kotlin's bridges cannot be overridden, and need not be: each calls the method that it stands for. */
    private static Set<String> finalBridges(Class<?> superclass) {
        Set<String> keys = new HashSet<>();
        for (Class<?> type : Classes.supertypes(superclass)) {
            for (Method method : Members.declaredMethods(type)) {
                if (method.isBridge() && Modifier.isFinal(method.getModifiers())) {
                    keys.add(keyOf(method));
                }
            }
        }
        return keys;
    }

    private static String keyOf(Method method) {
        return method.getName() + Type.getMethodDescriptor(method);
    }

    private void writeConstructor(Executable inherited) {
        MethodType type = constructorType(inherited);
        MethodVisitor code = out.visitMethod(ACC_PUBLIC, "<init>", type.descriptorString(), null, null);
        code.visitCode();
        // The handler is set first, since the superclass's constructor may call an override.
        code.visitVarInsn(ALOAD, 0);
        code.visitVarInsn(ALOAD, 1);
        code.visitFieldInsn(PUTFIELD, name, HANDLER, HANDLER_TYPE.getDescriptor());
        code.visitVarInsn(ALOAD, 0);
        int slot = 2;
        for (Class<?> parameter : inherited.getParameterTypes()) {
            code.visitVarInsn(Type.getType(parameter).getOpcode(ILOAD), slot);
            slot += Type.getType(parameter).getSize();
        }
        code.visitMethodInsn(
                INVOKESPECIAL,
                superclass,
                "<init>",
                type.dropParameterTypes(0, 1).descriptorString(),
                false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private void writeOverride(Method inherited, int index) {
        MethodVisitor code =
                out.visitMethod(ACC_PUBLIC, inherited.getName(), Type.getMethodDescriptor(inherited), null, null);
        code.visitCode();
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, name, HANDLER, HANDLER_TYPE.getDescriptor());
        code.visitLdcInsn(index);
        code.visitMethodInsn(INVOKEINTERFACE, HANDLER_TYPE.getInternalName(), "apply", "(I)" + OBJECT, true);
        code.visitVarInsn(ALOAD, 0);
        Bytecode.pushArguments(code, inherited.getParameterTypes());
        code.visitMethodInsn(
                INVOKEINTERFACE, "java/util/function/BiFunction", "apply", "(" + OBJECT + OBJECT + ")" + OBJECT, true);
        Bytecode.returnResult(code, inherited.getReturnType());
        code.visitMaxs(0, 0);
    }
}
