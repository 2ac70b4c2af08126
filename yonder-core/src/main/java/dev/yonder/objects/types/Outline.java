package dev.yonder.objects.types;

import static org.objectweb.asm.Opcodes.*;

import dev.yonder.api.ByValue;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;
import org.objectweb.asm.signature.SignatureWriter;

/**
 * Copies a class's declarations, without its code, into a class that reflection can read. Each missing class that they
 * name becomes an empty one in the copy's own loader, so the program still finds that it is missing.
 */
final class Outline extends ClassVisitor {
    private static final String OBJECT = "java/lang/Object";
    private static final String BY_VALUE = Type.getDescriptor(ByValue.class);

    private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final Set<String> missing = new HashSet<>();
    private final Class<?> original;

    private Outline(Class<?> original) {
        super(ASM9);
        this.original = original;
    }

    /** Returns null if the class file cannot be read. */
    static @Nullable Class<?> of(Class<?> original) {
        ClassReader reader = Bytecode.read(original, Type.getInternalName(original));
        if (reader == null) {
            return null;
        }
        Outline outline = new Outline(original);
        reader.accept(outline, ClassReader.SKIP_CODE);
        OutlineLoader loader = new OutlineLoader(original);
        for (String name : outline.missing) {
            ClassWriter empty = new ClassWriter(0);
            empty.visit(V17, ACC_PUBLIC | ACC_FINAL, name, null, OBJECT, null);
            loader.define(empty.toByteArray());
        }
        return loader.define(outline.out.toByteArray());
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        int kind = (access & ACC_INTERFACE) | ACC_PUBLIC | ACC_ABSTRACT | ACC_SYNTHETIC;
        out.visit(V17, kind, name + "$Outline", scan(signature), OBJECT, null);
        Class<?> outer = original.getEnclosingClass();
        if (outer != null) {
            // An inner class may use the type variables of the class around it.
            out.visitOuterClass(Type.getInternalName(outer), null, null);
        }
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
        return descriptor.equals(BY_VALUE) ? out.visitAnnotation(descriptor, visible) : null;
    }

    @Override
    public @Nullable FieldVisitor visitField(int access, String name, String type, String signature, Object value) {
        out.visitField(access, name, scan(type), scan(signature), null);
        return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String @Nullable [] thrown) {
        if (name.equals("<clinit>")) {
            return null;
        }
        String[] exceptions = Arrays.stream(thrown == null ? new String[0] : thrown)
                .filter(this::isPublic)
                .toArray(String[]::new);
        MethodVisitor method = out.visitMethod(access, name, scan(descriptor), scan(signature), exceptions);
        if ((access & (ACC_ABSTRACT | ACC_NATIVE)) == 0) {
            method.visitInsn(ACONST_NULL);
            method.visitInsn(ATHROW);
            method.visitMaxs(0, 0);
        }
        // The other annotations are left out, since they too may name what is missing.
        return new MethodVisitor(ASM9) {
            @Override
            public void visitParameter(String parameter, int flags) {
                method.visitParameter(parameter, flags);
            }

            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
                return type.equals(BY_VALUE) ? method.visitAnnotation(type, visible) : null;
            }

            @Override
            public @Nullable AnnotationVisitor visitParameterAnnotation(int index, String type, boolean visible) {
                return type.equals(BY_VALUE) ? method.visitParameterAnnotation(index, type, visible) : null;
            }
        };
    }

    /** Reflection resolves a method's exceptions as the outline's own code would, from another loader. */
    private boolean isPublic(String name) {
        Class<?> type = Classes.load(name.replace('/', '.'), original.getClassLoader());
        return type != null && Modifier.isPublic(type.getModifiers());
    }

    private boolean noteIfMissing(String name) {
        boolean isMissing = Classes.load(name.replace('/', '.'), original.getClassLoader()) == null;
        if (isMissing) {
            missing.add(name);
        }
        return isMissing;
    }

    /** Notes the missing classes in a signature or descriptor, and returns it without their type arguments. */
    private @Nullable String scan(@Nullable String signature) {
        if (signature == null) {
            return null;
        }
        SignatureWriter writer = new SignatureWriter() {
            private boolean isMissing;

            @Override
            public void visitClassType(String name) {
                isMissing = noteIfMissing(name);
                super.visitClassType(name);
            }

            @Override
            public void visitInnerClassType(String name) {
                if (!isMissing) {
                    super.visitInnerClassType(name);
                }
            }

            @Override
            public void visitTypeArgument() {
                if (!isMissing) {
                    super.visitTypeArgument();
                }
            }

            @Override
            public SignatureVisitor visitTypeArgument(char wildcard) {
                return isMissing ? new SignatureWriter() : super.visitTypeArgument(wildcard);
            }

            @Override
            public void visitEnd() {
                isMissing = false;
                super.visitEnd();
            }
        };
        // This reads a lone type too, as the superclass in a class's signature.
        new SignatureReader(signature).accept(writer);
        return writer.toString();
    }
}
