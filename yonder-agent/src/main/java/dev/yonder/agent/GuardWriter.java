package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_6;

import dev.yonder.agent.Witnesses.Witness;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Decides which methods of a class get a {@link Guard}, and which one. */
final class GuardWriter extends ClassVisitor {
    private static final int VERSION = 7;

    private final String className;
    private final boolean hasFrames;
    private final @Nullable ClassLoader loader;
    private final List<Accessor> accessors;
    private final ProxiedTypes proxied;
    private final boolean isInherited;

    private GuardWriter(
            ClassWriter out,
            String className,
            boolean hasFrames,
            @Nullable ClassLoader loader,
            List<Accessor> accessors,
            ProxiedTypes proxied) {
        super(ASM9, out);
        this.className = className;
        this.hasFrames = hasFrames;
        this.loader = loader;
        this.accessors = accessors;
        this.proxied = proxied;
        this.isInherited = proxied.contains(loader, className);
    }

    /** Returns the class file with its guards. */
    static byte[] write(
            byte[] classFile, @Nullable ClassLoader loader, List<Accessor> accessors, ProxiedTypes proxied) {
        // ASM rejects versions newer than itself, though the instructions have been the same since Java 7.
        byte version = classFile[VERSION];
        byte[] older = classFile.clone();
        older[VERSION] = (byte) Math.min(version, V17);
        ClassReader in = new ClassReader(older);
        ClassWriter out = new ClassWriter(in, 0);
        in.accept(new GuardWriter(out, in.getClassName(), version >= V1_6, loader, accessors, proxied), 0);
        byte[] written = out.toByteArray();
        written[VERSION] = version;
        return written;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
        if (isInherited && !Weaver.isJdk(loader)) {
            code = checkingClones(code);
        }
        boolean isStatic = (access & ACC_STATIC) != 0;
        Consumer<Guard> guard = null;
        if (isStatic && name.startsWith(Accessor.PREFIX) && !accessors.isEmpty()) {
            Accessor accessor = accessors.get(Integer.parseInt(name.substring(Accessor.PREFIX.length())));
            if (accessor.makesFieldHandle()) {
                return adaptingResult(code);
            }
            guard = proxied.names.contains(accessor.target()) ? ofAccessor(accessor) : null;
        } else if (!isStatic && (access & (ACC_ABSTRACT | ACC_NATIVE)) == 0 && !name.equals("<init>")) {
            guard = isInherited && canBeCalled(access)
                    ? ofMethod(name, descriptor)
                    : JdkGuards.of(className, name, descriptor);
        }
        return guard == null ? code : startingWith(guard, new Guard(code, isStatic, descriptor, hasFrames));
    }

    /** The JDK's other methods are only reached through these. */
    private boolean canBeCalled(int access) {
        return !Weaver.isJdk(loader) || (access & (ACC_PUBLIC | ACC_PROTECTED)) != 0;
    }

    private Consumer<Guard> ofMethod(String name, String descriptor) {
        return guard -> {
            for (Witness witness : proxied.witnesses(loader, className, className)) {
                guard.passIfSet(className, witness.name(), witness.descriptor());
            }
            guard.passUnless(Bridge.IS_PROXY, 0);
            guard.forward(Agent.CALL + className + "." + name + descriptor, 0);
        };
    }

    private Consumer<Guard> ofAccessor(Accessor accessor) {
        return guard -> {
            if (accessor.isOfField()) {
                guard.passIfSet(accessor.owner(), accessor.name(), accessor.descriptor());
                for (Witness witness : proxied.witnesses(loader, accessor.owner(), className)) {
                    if (!witness.name().equals(accessor.name())) {
                        guard.passIfSet(accessor.owner(), witness.name(), witness.descriptor());
                        break;
                    }
                }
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

    /** {@link Object#clone} is protected, so only a class that the proxy inherits from can call it on one. */
    private static MethodVisitor checkingClones(MethodVisitor code) {
        return new MethodVisitor(ASM9, code) {
            private int extraStack;

            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                if (opcode == INVOKEVIRTUAL
                        && name.equals("clone")
                        && descriptor.equals("()Ljava/lang/Object;")
                        && !owner.startsWith("[")) {
                    code.visitInsn(DUP);
                    Bridge.BEFORE_CLONE.call(code);
                    extraStack = 1;
                }
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }

            @Override
            public void visitMaxs(int maxStack, int maxLocals) {
                super.visitMaxs(maxStack + extraStack, maxLocals);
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
