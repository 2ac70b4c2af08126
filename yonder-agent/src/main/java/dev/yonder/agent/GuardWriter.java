package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_6;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Decides which methods of a class get a {@link Guard}, and which one. */
final class GuardWriter extends ClassVisitor {
    private static final int VERSION = 7;

    private final String className;
    private final boolean hasFrames;
    private final @Nullable Class<?> guarded;
    private final List<Field> witnesses;
    private final List<Accessor> accessors;
    private final Set<String> proxiedTypes;

    private GuardWriter(
            ClassWriter out,
            ClassReader in,
            boolean hasFrames,
            @Nullable Class<?> guarded,
            List<Accessor> accessors,
            Set<String> proxiedTypes) {
        super(ASM9, out);
        this.className = in.getClassName();
        this.hasFrames = hasFrames;
        this.guarded = guarded;
        this.witnesses = guarded == null ? List.of() : Witnesses.of(guarded);
        this.accessors = accessors;
        this.proxiedTypes = proxiedTypes;
    }

    /**
     * Returns the class file with its guards.
     *
     * @param guarded the class, if a proxy inherits its methods
     * @param proxiedTypes the names of the types that some proxy has
     */
    static byte[] write(
            byte[] classFile, @Nullable Class<?> guarded, List<Accessor> accessors, Set<String> proxiedTypes) {
        // ASM rejects versions newer than itself, though the instructions have been the same since Java 7.
        byte version = classFile[VERSION];
        byte[] older = classFile.clone();
        older[VERSION] = (byte) Math.min(version, V17);
        ClassReader in = new ClassReader(older);
        ClassWriter out = new ClassWriter(in, 0);
        in.accept(new GuardWriter(out, in, version >= V1_6, guarded, accessors, proxiedTypes), 0);
        byte[] written = out.toByteArray();
        written[VERSION] = version;
        return written;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
        boolean isStatic = (access & ACC_STATIC) != 0;
        Consumer<Guard> guard = null;
        if (isStatic && name.startsWith(Accessor.PREFIX) && !accessors.isEmpty()) {
            Accessor accessor = accessors.get(Integer.parseInt(name.substring(Accessor.PREFIX.length())));
            if (accessor.makesFieldHandle()) {
                return adaptingResult(code);
            }
            guard = proxiedTypes.contains(accessor.target()) ? ofAccessor(accessor) : null;
        } else if (!isStatic && (access & (ACC_ABSTRACT | ACC_NATIVE)) == 0 && !name.equals("<init>")) {
            guard = guarded != null && canBeCalled(guarded, access)
                    ? ofMethod(name, descriptor)
                    : JdkGuards.of(className, name, descriptor);
        }
        return guard == null ? code : startingWith(guard, new Guard(code, isStatic, descriptor, hasFrames));
    }

    /** The JDK's other methods are only reached through these. */
    private static boolean canBeCalled(Class<?> guarded, int access) {
        return !Weaver.isJdk(guarded.getClassLoader()) || (access & (ACC_PUBLIC | ACC_PROTECTED)) != 0;
    }

    private Consumer<Guard> ofMethod(String name, String descriptor) {
        return guard -> {
            for (Field witness : witnesses) {
                guard.passIfSet(className, witness.getName(), Type.getDescriptor(witness.getType()));
            }
            guard.passUnless(Bridge.IS_PROXY, 0);
            guard.forward(Agent.CALL + className + "." + name + descriptor, 0);
        };
    }

    private static Consumer<Guard> ofAccessor(Accessor accessor) {
        return guard -> {
            if (accessor.isOfField()) {
                guard.passIfSet(accessor.owner(), accessor.name(), accessor.descriptor());
                guard.passUnless(Bridge.IS_PROXY, 0);
                String kind = accessor.opcode() == GETFIELD ? Agent.GET : Agent.SET;
                guard.forward(kind + accessor.owner() + "." + accessor.name(), 0);
            } else {
                guard.passUnless(Bridge.REACHES_PROXY, 0, 1);
                guard.forward(Agent.REFUSE + "a VarHandle", 1);
            }
        };
    }

    private static MethodVisitor startingWith(Consumer<Guard> writer, Guard guard) {
        return new MethodVisitor(ASM9, guard.code) {
            @Override
            public void visitCode() {
                super.visitCode();
                writer.accept(guard);
            }

            @Override
            public void visitMaxs(int maxStack, int maxLocals) {
                super.visitMaxs(Math.max(maxStack, Guard.MAX_STACK), maxLocals);
            }
        };
    }

    /** A handle may be made long before the first proxy, so this is written as its class is loaded. */
    private static MethodVisitor adaptingResult(MethodVisitor code) {
        return new MethodVisitor(ASM9, code) {
            @Override
            public void visitInsn(int opcode) {
                if (opcode == ARETURN) {
                    Bridge.ADAPT.call(code);
                    code.visitTypeInsn(CHECKCAST, "java/lang/invoke/MethodHandle");
                }
                super.visitInsn(opcode);
            }
        };
    }
}
