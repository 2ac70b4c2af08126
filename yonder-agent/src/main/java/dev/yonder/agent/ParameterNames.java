package dev.yonder.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.objectweb.asm.Opcodes.ASM9;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Puts the names of parameters back into a class that is rewritten. Older JVMs leave them out of the class file that
 * they hand to a transformer, and Spring, Jackson and calls with named arguments all need them.
 */
final class ParameterNames {
    private static final int FIRST_JDK_THAT_KEEPS_THEM = 20;

    private ParameterNames() {}

    /** Returns {@code classFile} itself if nothing is missing, or the original cannot be read. */
    static byte[] restore(Class<?> loaded, byte[] classFile) throws IOException {
        // The attribute's name is still in the constant pool.
        if (Runtime.version().feature() >= FIRST_JDK_THAT_KEEPS_THEM
                || !new String(classFile, ISO_8859_1).contains("MethodParameters")) {
            return classFile;
        }
        try (InputStream in = loaded.getResourceAsStream("/" + loaded.getName().replace('.', '/') + ".class")) {
            return in == null ? classFile : withParameters(classFile, parametersIn(in.readAllBytes()));
        }
    }

    private static Map<String, List<Consumer<MethodVisitor>>> parametersIn(byte[] original) {
        Map<String, List<Consumer<MethodVisitor>>> byMethod = new HashMap<>();
        ClassVisitor collector = new ClassVisitor(ASM9) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String type, @Nullable String generic, String @Nullable [] thrown) {
                List<Consumer<MethodVisitor>> parameters = new ArrayList<>();
                byMethod.put(name + type, parameters);
                return new MethodVisitor(ASM9) {
                    @Override
                    public void visitParameter(@Nullable String parameter, int flags) {
                        parameters.add(method -> method.visitParameter(parameter, flags));
                    }
                };
            }
        };
        new ClassReader(original).accept(collector, ClassReader.SKIP_CODE);
        return byMethod;
    }

    private static byte[] withParameters(byte[] classFile, Map<String, List<Consumer<MethodVisitor>>> byMethod) {
        ClassReader in = new ClassReader(classFile);
        ClassWriter out = new ClassWriter(in, 0);
        ClassVisitor adder = new ClassVisitor(ASM9, out) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String type, @Nullable String generic, String @Nullable [] thrown) {
                MethodVisitor method = super.visitMethod(access, name, type, generic, thrown);
                byMethod.getOrDefault(name + type, List.of()).forEach(parameter -> parameter.accept(method));
                return new MethodVisitor(ASM9, method) {
                    @Override
                    public void visitParameter(@Nullable String parameter, int flags) {
                        // The original's have been written.
                    }
                };
            }
        };
        in.accept(adder, 0);
        return out.toByteArray();
    }
}
