package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** The guards for the JDK's methods that reach into the fields of their first argument, from the first proxy on. */
final class JdkGuards {
    private static final String FIELD = "java/lang/reflect/Field";
    private static final String UNSAFE = "sun/misc/Unsafe";
    private static final String SERIALIZATION = "java/io/ObjectOutputStream";

    static final Set<String> CLASSES = Set.of(
            FIELD,
            UNSAFE,
            SERIALIZATION,
            "java/util/concurrent/atomic/AtomicIntegerFieldUpdater$AtomicIntegerFieldUpdaterImpl",
            "java/util/concurrent/atomic/AtomicLongFieldUpdater$CASUpdater",
            "java/util/concurrent/atomic/AtomicReferenceFieldUpdater$AtomicReferenceFieldUpdaterImpl");

    private static final Set<String> KINDS =
            Set.of("", "Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double");

    private JdkGuards() {}

    static @Nullable Consumer<Guard> of(String className, String method, String descriptor) {
        if (!CLASSES.contains(className) || !descriptor.startsWith("(Ljava/lang/Object;")) {
            return null;
        }
        return switch (className) {
            case FIELD ->
                (method.startsWith("get") || method.startsWith("set")) && KINDS.contains(method.substring(3))
                        ? guard -> reflect(guard, method)
                        : null;
            case UNSAFE -> descriptor.startsWith("(Ljava/lang/Object;J") ? refusing("sun.misc.Unsafe") : null;
            case SERIALIZATION -> method.equals("writeOrdinaryObject") ? refusing("Java serialization") : null;
            default -> method.equals("accessCheck") ? refusing("an atomic field updater") : null;
        };
    }

    private static Consumer<Guard> refusing(String what) {
        return guard -> {
            guard.passUnless(Bridge.IS_PROXY, 1);
            guard.forward(Agent.REFUSE + what, 1);
        };
    }

    /** Checks the caller's access as the method itself would. */
    private static void reflect(Guard guard, String method) {
        guard.passUnless(Bridge.REACHES_PROXY, 0, 1);
        MethodVisitor code = guard.code;
        Label allowed = new Label();
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, FIELD, "override", "Z");
        code.visitJumpInsn(IFNE, allowed);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(
                INVOKESTATIC, "jdk/internal/reflect/Reflection", "getCallerClass", "()Ljava/lang/Class;", false);
        code.visitVarInsn(ALOAD, 1);
        code.visitMethodInsn(INVOKEVIRTUAL, FIELD, "checkAccess", "(Ljava/lang/Class;Ljava/lang/Object;)V", false);
        code.visitLabel(allowed);
        code.visitFrame(F_SAME, 0, null, 0, null);
        guard.forward(ReflectiveAccess.SITE + method, 1);
    }
}
