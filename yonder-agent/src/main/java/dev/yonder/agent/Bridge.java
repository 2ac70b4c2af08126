package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The static methods through which guards reach the agent. Their class is defined in {@code java.lang}, which every
 * class loader and module sees. Appending a jar to the boot class path would do that too, but turns class data sharing off.
 */
enum Bridge {
    /** Takes an object. */
    IS_PROXY(Predicate.class, "test", "(Ljava/lang/Object;)Z"),
    /** Takes a {@code Field} or a {@code VarHandle}, and the object that it is used on. */
    REACHES_PROXY(BiPredicate.class, "test", "(Ljava/lang/Object;Ljava/lang/Object;)Z"),
    /** Takes a site, and an array of the proxy and the other operands. */
    FORWARD(BiFunction.class, "apply", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"),
    /** Takes an object whose {@code clone} is about to be called. */
    BEFORE_CLONE(Consumer.class, "accept", "(Ljava/lang/Object;)V"),
    /** Takes a method handle of a field. */
    ADAPT(Function.class, "apply", "(Ljava/lang/Object;)Ljava/lang/Object;");

    private static final String CLASS = "java/lang/YonderAgent";
    private static final String LOOKUP = "()Ljava/lang/invoke/MethodHandles$Lookup;";

    private static boolean isDefined;

    private final Class<?> type;
    private final String method;
    private final String descriptor;

    Bridge(Class<?> type, String method, String descriptor) {
        this.type = type;
        this.method = method;
        this.descriptor = descriptor;
    }

    void call(MethodVisitor code) {
        code.visitMethodInsn(INVOKESTATIC, CLASS, name(), descriptor, false);
    }

    static synchronized void define(Instrumentation instrumentation) throws ReflectiveOperationException {
        if (!isDefined) {
            MethodHandles.Lookup javaLang = lookupInJavaLang(instrumentation);
            Class<?> bridge = javaLang.defineClass(classFile());
            Map<Bridge, Object> targets = Map.of(
                    IS_PROXY,
                    new IsProxy(),
                    REACHES_PROXY,
                    new ReachesProxy(),
                    FORWARD,
                    new Forward(),
                    ADAPT,
                    new Adapt(),
                    BEFORE_CLONE,
                    new BeforeClone());
            for (Bridge entry : values()) {
                javaLang.findStaticVarHandle(bridge, entry.name(), entry.type).setVolatile(targets.get(entry));
            }
            isDefined = true;
        }
    }

    private static byte[] classFile() {
        ClassWriter out = newClass(CLASS);
        for (Bridge entry : values()) {
            String field = Type.getDescriptor(entry.type);
            out.visitField(ACC_STATIC, entry.name(), field, null, null);
            MethodVisitor code = out.visitMethod(ACC_PUBLIC | ACC_STATIC, entry.name(), entry.descriptor, null, null);
            code.visitFieldInsn(GETSTATIC, CLASS, entry.name(), field);
            for (int slot = 0; slot < Type.getArgumentCount(entry.descriptor); slot++) {
                code.visitVarInsn(ALOAD, slot);
            }
            code.visitMethodInsn(
                    INVOKEINTERFACE, Type.getInternalName(entry.type), entry.method, entry.descriptor, true);
            code.visitInsn(Type.getReturnType(entry.descriptor).getOpcode(IRETURN));
            code.visitMaxs(0, 0);
        }
        return out.toByteArray();
    }

    /** The package is opened to a class loader of our own. The agent's module may be that of the whole class path. */
    private static MethodHandles.Lookup lookupInJavaLang(Instrumentation instrumentation)
            throws ReflectiveOperationException {
        ClassWriter out = newClass("yonder/shaded/Key");
        MethodVisitor code = out.visitMethod(ACC_PUBLIC | ACC_STATIC, "lookup", LOOKUP, null, null);
        code.visitMethodInsn(INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", LOOKUP, false);
        code.visitInsn(ARETURN);
        code.visitMaxs(0, 0);
        Class<?> key = new PrivateLoader().define(out.toByteArray());
        Map<String, Set<Module>> opens = Map.of("java.lang", Set.of(key.getModule()));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        return MethodHandles.privateLookupIn(
                Object.class, (MethodHandles.Lookup) key.getMethod("lookup").invoke(null));
    }

    private static ClassWriter newClass(String name) {
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        out.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, name, null, Accessor.OBJECT, null);
        return out;
    }

    private static final class PrivateLoader extends ClassLoader {
        Class<?> define(byte[] classFile) {
            return defineClass(null, classFile, 0, classFile.length);
        }
    }

    // Classes and not lambdas, which take milliseconds each to link.
    private static final class IsProxy implements Predicate<@Nullable Object> {
        @Override
        public boolean test(@Nullable Object object) {
            return ProxyTable.isProxy(object);
        }
    }

    private static final class ReachesProxy implements BiPredicate<Object, @Nullable Object> {
        @Override
        public boolean test(Object means, @Nullable Object object) {
            return ReflectiveAccess.reachesProxy(means, object);
        }
    }

    private static final class Forward implements BiFunction<String, @Nullable Object[], @Nullable Object> {
        @Override
        public @Nullable Object apply(String site, @Nullable Object[] operands) {
            return site.startsWith(ReflectiveAccess.SITE)
                    ? ReflectiveAccess.forward(site, operands)
                    : ProxyTable.forward(site, operands);
        }
    }

    private static final class BeforeClone implements Consumer<@Nullable Object> {
        @Override
        public void accept(@Nullable Object object) {
            ReflectiveAccess.beforeClone(object);
        }
    }

    private static final class Adapt implements Function<MethodHandle, MethodHandle> {
        @Override
        public MethodHandle apply(MethodHandle direct) {
            return ReflectiveAccess.adapt(direct);
        }
    }
}
