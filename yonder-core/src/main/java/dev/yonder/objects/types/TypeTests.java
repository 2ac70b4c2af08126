package dev.yonder.objects.types;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** The classes that some code tests for, by {@code instanceof}, a pattern or a class literal, and those that it casts to. */
final class TypeTests {
    /** A class tests for itself in these, which says nothing about the code that uses it. */
    private static final Set<String> OWN_BUSINESS = Set.of("equals", "canEqual", "compareTo");

    /** For each class, the first method that tests for it. */
    private final Map<String, String> sites = new HashMap<>();

    private final Set<String> casts = new HashSet<>();

    @Nullable
    String siteOfTest(Class<?> type) {
        return sites.get(Type.getInternalName(type));
    }

    /** The binary names of the classes that are tested for. */
    Stream<String> tested() {
        return sites.keySet().stream().map(name -> name.replace('/', '.'));
    }

    boolean castsTo(Class<?> type) {
        return casts.contains(Type.getInternalName(type));
    }

    void addAllIn(ClassReader file) {
        ClassVisitor methods = new ClassVisitor(ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return new Finder(file.getClassName(), name);
            }
        };
        file.accept(methods, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }

    private final class Finder extends MethodVisitor {
        private final String owner;
        private final String method;

        /** The last class literal, until a method is called. */
        private @Nullable String literal;

        private final List<String> literals = new ArrayList<>(0);
        private boolean callsIsInstance;

        Finder(String owner, String method) {
            super(ASM9);
            this.owner = owner;
            this.method = method;
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == INSTANCEOF) {
                addTest(type);
            } else if (opcode == CHECKCAST && !type.equals(owner)) {
                casts.add(type);
            }
        }

        @Override
        public void visitLdcInsn(Object value) {
            literal = value instanceof Type type ? type.getInternalName() : null;
            if (literal != null) {
                literals.add(literal);
            }
        }

        @Override
        public void visitJumpInsn(int opcode, Label label) {
            if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
                addTest(literal);
            }
            literal = null;
        }

        @Override
        public void visitMethodInsn(int opcode, String target, String name, String type, boolean isInterface) {
            callsIsInstance |= name.equals("isInstance");
            if (!name.equals("getClass")) {
                literal = null;
            }
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
            for (Object argument : arguments) {
                if (argument instanceof Type pattern && name.equals("typeSwitch")) {
                    addTest(pattern.getInternalName());
                } else if (argument instanceof Handle reference
                        && reference.getName().equals("isInstance")) {
                    callsIsInstance = true;
                }
            }
        }

        @Override
        public void visitEnd() {
            if (callsIsInstance) {
                literals.forEach(this::addTest);
            }
        }

        private void addTest(@Nullable String type) {
            if (type != null && !(type.equals(owner) && OWN_BUSINESS.contains(method))) {
                sites.putIfAbsent(type, owner.replace('/', '.') + "." + method);
            }
        }
    }
}
