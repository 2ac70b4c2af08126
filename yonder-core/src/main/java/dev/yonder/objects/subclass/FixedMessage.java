package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Subclasses of exceptions that take their message from a field, for when the class's own code cannot compute it. */
public final class FixedMessage {
    /** The field that {@code getMessage} and {@code getLocalizedMessage} return. */
    public static final String MESSAGE = "yonder$message";

    /** The field that {@code toString} returns. */
    public static final String TEXT = "yonder$text";

    private static final String STRING = "Ljava/lang/String;";

    private static final ClassValue<Optional<Class<?>>> SUBCLASSES = new ClassValue<>() {
        @Override
        protected Optional<Class<?>> computeValue(Class<?> type) {
            try {
                return Optional.of(define(type));
            } catch (CannotSubclassException | ReflectiveOperationException | LinkageError finalOrClosed) {
                return Optional.empty();
            }
        }
    };

    private FixedMessage() {}

    /** Returns null if the class cannot be extended. The subclass has no constructor. */
    public static @Nullable Class<?> subclassOf(Class<?> exception) {
        return SUBCLASSES.get(exception).orElse(null);
    }

    /** Returns the exception's class, or for one of these subclasses the class that it extends. */
    public static Class<?> realClassOf(Throwable thrown) {
        Class<?> type = thrown.getClass();
        return type.isSynthetic() && type.getName().contains(ProxyPackage.MARK) ? type.getSuperclass() : type;
    }

    private static Class<?> define(Class<?> type) throws ReflectiveOperationException {
        ProxyPackage proxyPackage = new ProxyPackage(new Supertypes(type, List.of()));
        String name = proxyPackage.newName().replace('.', '/');
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        out.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, name, null, Type.getInternalName(type), null);
        for (String field : List.of(MESSAGE, TEXT)) {
            out.visitField(ACC_PRIVATE | ACC_SYNTHETIC, field, STRING, null, null);
        }
        for (String method : List.of("getMessage", "getLocalizedMessage", "toString")) {
            if (!Modifier.isFinal(type.getMethod(method).getModifiers())) {
                writeGetter(out, name, method, method.equals("toString") ? TEXT : MESSAGE);
            }
        }
        return proxyPackage.define(out.toByteArray());
    }

    private static void writeGetter(ClassWriter out, String owner, String method, String field) {
        MethodVisitor code = out.visitMethod(ACC_PUBLIC, method, "()" + STRING, null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, owner, field, STRING);
        code.visitInsn(ARETURN);
        code.visitMaxs(0, 0);
    }
}
