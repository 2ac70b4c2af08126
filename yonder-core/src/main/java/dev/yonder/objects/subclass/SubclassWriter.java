package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Bytecode;
import dev.yonder.objects.types.Members;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes a proxy's class. It names only its parents' types and the JDK's, so it links in any loader.
 */
final class SubclassWriter {
    static final String HANDLER = "yonder$handler";
    static final String REFUSER = "yonder$refuser";
    static final String METHODS = "yonder$methods";
    private static final Type HANDLER_TYPE = Type.getType(InvocationHandler.class);
    private static final String METHODS_DESCRIPTOR = Type.getDescriptor(Method[].class);
    private static final String INVOKE_DESCRIPTOR =
            "(Ljava/lang/Object;Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;";

    private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final List<Method> methods = new ArrayList<>();
    private final ProxyPackage proxyPackage;
    private final boolean forwardsAll;
    private final String name;

    /** With {@code forwardsAll}, the methods that are not public go to the handler too. */
    SubclassWriter(ProxyPackage proxyPackage, boolean forwardsAll) {
        this.proxyPackage = proxyPackage;
        this.forwardsAll = forwardsAll;
        this.name = proxyPackage.newName().replace('.', '/');
    }

    byte[] write(Supertypes supertypes, Overrides overrides, boolean hasEmptyFields) {
        writeHeader(supertypes);
        if (hasEmptyFields) {
            out.visitField(ACC_PRIVATE, EmptyFields.FIELD, Type.getDescriptor(Collection.class), null, null);
        }
        for (Overrides.Entry entry : overrides.entries()) {
            writeMethod(entry.inherited(), entry.target());
        }
        return out.toByteArray();
    }

    /** What the class expects in its field {@link #METHODS}. */
    Method[] methods() {
        return methods.toArray(new Method[0]);
    }

    private static String[] namesOf(List<Class<?>> types) {
        String[] names = new String[types.size()];
        for (int i = 0; i < names.length; i++) {
            names[i] = Type.getInternalName(types.get(i));
        }
        return names;
    }

    private void writeHeader(Supertypes supertypes) {
        // Frameworks wrap an object by extending its class, unless that is one of the JDK's proxies.
        int access = ACC_PUBLIC | ACC_SUPER | ACC_SYNTHETIC | (supertypes.isOfInterfaces() ? 0 : ACC_FINAL);
        out.visit(V17, access, name, null, Type.getInternalName(supertypes.type), namesOf(supertypes.interfaces));
        // Not transient, so that Java serialization fails on the handler and does not write out the empty fields.
        out.visitField(ACC_PRIVATE | ACC_SYNTHETIC, HANDLER, HANDLER_TYPE.getDescriptor(), null, null);
        out.visitField(ACC_PRIVATE | ACC_SYNTHETIC | ACC_STATIC, REFUSER, HANDLER_TYPE.getDescriptor(), null, null);
        out.visitField(ACC_PRIVATE | ACC_SYNTHETIC | ACC_STATIC, METHODS, METHODS_DESCRIPTOR, null, null);
        if (supertypes.isOfInterfaces()) {
            Bytecode.writeConstructor(out);
        }
    }

    private void writeMethod(Method inherited, Method target) {
        String descriptor = Type.getMethodDescriptor(inherited);
        int access = inherited.getModifiers() & (ACC_PUBLIC | ACC_PROTECTED | ACC_VARARGS);
        Class<?>[] exceptions = inherited.getExceptionTypes();
        MethodVisitor code =
                out.visitMethod(access, inherited.getName(), descriptor, null, namesOf(List.of(exceptions)));
        code.visitCode();
        if (inherited.getName().equals("finalize") && descriptor.equals("()V")) {
            code.visitInsn(RETURN);
        } else if ((forwardsAll || Modifier.isPublic(access))
                && proxyPackage.canName(inherited.getReturnType())
                && Members.whyUnusable(inherited) == null) {
            code.visitVarInsn(ALOAD, 0);
            code.visitFieldInsn(GETFIELD, name, HANDLER, HANDLER_TYPE.getDescriptor());
            invokeHandler(code, target, inherited.getParameterTypes());
            Bytecode.returnResult(code, inherited.getReturnType());
        } else {
            code.visitFieldInsn(GETSTATIC, name, REFUSER, HANDLER_TYPE.getDescriptor());
            invokeHandler(code, target);
            code.visitInsn(ACONST_NULL); // never reached: the refuser throws
            code.visitInsn(ATHROW);
        }
        code.visitMaxs(0, 0);
        code.visitEnd();
    }

    private void invokeHandler(MethodVisitor code, Method target, Class<?>... parameters) {
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETSTATIC, name, METHODS, METHODS_DESCRIPTOR);
        code.visitLdcInsn(methods.size());
        methods.add(target);
        code.visitInsn(AALOAD);
        if (parameters.length == 0) {
            code.visitInsn(ACONST_NULL);
        } else {
            Bytecode.pushArguments(code, parameters);
        }
        code.visitMethodInsn(INVOKEINTERFACE, HANDLER_TYPE.getInternalName(), "invoke", INVOKE_DESCRIPTOR, true);
    }

    /** The handler of the methods that a proxy overrides only to keep them away from its empty fields. */
    static final class Refuser implements InvocationHandler {
        @Override
        public Object invoke(Object subclass, Method method, Object[] arguments) {
            Access.requireUsable(method);
            String problem = Modifier.isPublic(method.getModifiers())
                    ? "its result type " + method.getReturnType().getTypeName() + " is not public. Make that public"
                    : "it is not public. Make it public";
            throw new RefusedException("Cannot call " + MemberRef.of(method) + " on a proxy of "
                    + (subclass.getClass().getSuperclass() == Object.class
                                    ? Members.owner(method)
                                    : subclass.getClass().getSuperclass())
                            .getName()
                    + ": " + problem
                    + ", or send a copy of the object.");
        }
    }
}
