package dev.yonder.objects.subclass;

import static net.bytebuddy.jar.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import org.jspecify.annotations.Nullable;

/** One class file, parsed no further than the questions asked of it need: most are only asked what they mention. */
final class ClassFile {
    private static final int FIELD_REF = 9;
    private static final int INTERFACE_METHOD_REF = 11;

    final String name;
    final @Nullable String superName;
    private final ClassReader reader;
    private final Supertypes supertypes;
    private @Nullable Map<String, List<MemberRef>> references;
    private @Nullable Outline outline;
    private @Nullable Map<String, MethodFacts> bodies;

    ClassFile(byte[] bytes, Supertypes supertypes) {
        // ASM rejects versions newer than itself, though the instructions have been the same since Java 7.
        bytes[6] = 0;
        bytes[7] = V17;
        this.reader = new ClassReader(bytes);
        this.supertypes = supertypes;
        this.name = reader.getClassName();
        this.superName = reader.getSuperName();
    }

    /** The fields or methods of this name and descriptor, in whatever class, that the constant pool refers to. */
    List<MemberRef> referencesLike(MemberRef member) {
        if (references == null) {
            references = readReferences();
        }
        List<MemberRef> like = new ArrayList<>(0);
        for (MemberRef reference : references.getOrDefault(member.name(), List.of())) {
            if (reference.descriptor().equals(member.descriptor())) {
                like.add(reference);
            }
        }
        return like;
    }

    private Map<String, List<MemberRef>> readReferences() {
        Map<String, List<MemberRef>> byName = new HashMap<>();
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int i = 1; i < reader.getItemCount(); i++) {
            int item = reader.getItem(i);
            int tag = item == 0 ? 0 : reader.readByte(item - 1);
            if (tag >= FIELD_REF && tag <= INTERFACE_METHOD_REF) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(item + 2));
                MemberRef reference = new MemberRef(
                        reader.readClass(item, buffer),
                        reader.readUTF8(nameAndType, buffer),
                        reader.readUTF8(nameAndType + 2, buffer));
                byName.computeIfAbsent(reference.name(), unused -> new ArrayList<>(1))
                        .add(reference);
            }
        }
        return byName;
    }

    boolean declares(MemberRef member) {
        return outline().members.containsKey(member.signature());
    }

    int accessOf(MemberRef declared) {
        return Objects.requireNonNull(outline().members.get(declared.signature()));
    }

    /** The access flags as the source has them; a local or anonymous class counts as private. */
    int access() {
        return outline().access;
    }

    /** Whether its constructors take an outer instance first. */
    boolean isInner() {
        return outline().inner;
    }

    /** The classes of its nest that it names. */
    List<String> relatives() {
        return outline().relatives;
    }

    MethodFacts body(MemberRef declared) {
        return Objects.requireNonNull(simulate().get(declared.signature()));
    }

    Collection<MethodFacts> bodies() {
        return simulate().values();
    }

    private Outline outline() {
        if (outline == null) {
            outline = new Outline();
            reader.accept(outline, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        }
        return outline;
    }

    /** Reads the code again and again, until the loops of every method have settled. */
    private Map<String, MethodFacts> simulate() {
        if (bodies != null) {
            return bodies;
        }
        Map<String, MethodFacts> all = new LinkedHashMap<>();
        ClassVisitor pass = new ClassVisitor(ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String method, String descriptor, String generic, String[] thrown) {
                MemberRef member = new MemberRef(name, method, descriptor);
                MethodFacts body = all.get(member.signature());
                if (body == null) {
                    body = new MethodFacts(member, access, supertypes);
                    all.put(member.signature(), body);
                }
                return body.settled ? null : new Simulation(body, supertypes);
            }
        };
        boolean settled = false;
        while (!settled) {
            try {
                reader.accept(pass, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new CannotSubclassException(
                        "the code of " + name.replace('/', '.') + " cannot be understood (" + e + ")");
            }
            settled = true;
            for (MethodFacts body : all.values()) {
                settled &= body.settled;
            }
        }
        bodies = all;
        return all;
    }

    private final class Outline extends ClassVisitor {
        final Map<String, Integer> members = new HashMap<>();
        final List<String> relatives = new ArrayList<>();
        int access = reader.getAccess();
        boolean inner;

        Outline() {
            super(ASM9);
        }

        @Override
        public void visitNestHost(String host) {
            relatives.add(host);
        }

        @Override
        public void visitNestMember(String member) {
            relatives.add(member);
        }

        @Override
        public void visitOuterClass(String outer, String method, String descriptor) {
            relatives.add(outer);
        }

        @Override
        public void visitInnerClass(String nested, @Nullable String outer, String simpleName, int flags) {
            if (nested.equals(name)) {
                access = outer == null ? ACC_PRIVATE : flags;
                inner = outer != null && (flags & ACC_STATIC) == 0;
                if (outer != null) {
                    relatives.add(outer);
                }
            } else if (nested.startsWith(name.concat("$")) && (flags & ACC_SYNTHETIC) == 0) {
                relatives.add(nested);
            }
        }

        @Override
        public @Nullable FieldVisitor visitField(
                int flags, String field, String descriptor, String generic, Object constant) {
            members.put(new MemberRef(name, field, descriptor).signature(), flags);
            return null;
        }

        @Override
        public @Nullable MethodVisitor visitMethod(
                int flags, String method, String descriptor, String generic, String[] thrown) {
            members.put(new MemberRef(name, method, descriptor).signature(), flags);
            return null;
        }
    }
}
