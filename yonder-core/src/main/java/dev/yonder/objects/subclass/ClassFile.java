package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/** One class file. It is parsed only on demand, since most are only asked what their constant pool refers to. */
final class ClassFile {
    private static final int FIELD_REF = 9;
    private static final int INTERFACE_METHOD_REF = 11;

    final String name;
    final @Nullable String superName;
    private final ClassReader reader;
    private final Supertypes supertypes;
    private @Nullable Map<String, List<MemberRef>> references;
    private @Nullable Declarations declarations;
    private @Nullable Map<String, MethodFacts> bodies;

    ClassFile(ClassReader reader, Supertypes supertypes) {
        this.reader = reader;
        this.supertypes = supertypes;
        this.name = reader.getClassName();
        this.superName = reader.getSuperName();
    }

    /** The fields and methods of this name, in whatever class, that the constant pool refers to. */
    List<MemberRef> referencesNamed(String member) {
        if (references == null) {
            references = new HashMap<>();
            char[] buffer = new char[reader.getMaxStringLength()];
            for (int i = 1; i < reader.getItemCount(); i++) {
                int item = reader.getItem(i);
                int tag = item == 0 ? 0 : reader.readByte(item - 1);
                if (tag >= FIELD_REF && tag <= INTERFACE_METHOD_REF) {
                    int nameAndType = reader.getItem(reader.readUnsignedShort(item + 2));
                    String named = reader.readUTF8(nameAndType, buffer);
                    String descriptor = reader.readUTF8(nameAndType + 2, buffer);
                    references.putIfAbsent(named, new ArrayList<>(1));
                    references.get(named).add(new MemberRef(reader.readClass(item, buffer), named, descriptor));
                }
            }
        }
        return references.getOrDefault(member, List.of());
    }

    boolean declares(MemberRef member) {
        return declarations().memberAccess.containsKey(member.signature());
    }

    int accessOf(MemberRef declared) {
        return Objects.requireNonNull(declarations().memberAccess.get(declared.signature()));
    }

    /** The access flags as the source has them; a local or anonymous class counts as private. */
    int access() {
        return declarations().access;
    }

    /** Whether its constructors take an outer instance first. */
    boolean isInner() {
        return declarations().inner;
    }

    /** The classes of its nest that it names. */
    List<String> relatives() {
        return declarations().relatives;
    }

    MethodFacts body(MemberRef declared) {
        return Objects.requireNonNull(bodiesBySignature().get(declared.signature()));
    }

    Collection<MethodFacts> bodies() {
        return bodiesBySignature().values();
    }

    private Map<String, MethodFacts> bodiesBySignature() {
        if (bodies == null) {
            bodies = new LinkedHashMap<>();
            for (MethodNode code : parse(ClassReader.SKIP_FRAMES).methods) {
                MemberRef method = new MemberRef(name, code.name, code.desc);
                bodies.put(method.signature(), new MethodFacts(method, code, supertypes));
            }
        }
        return bodies;
    }

    private Declarations declarations() {
        if (declarations == null) {
            declarations = new Declarations(parse(ClassReader.SKIP_CODE));
        }
        return declarations;
    }

    private ClassNode parse(int skipped) {
        ClassNode node = new ClassNode();
        try {
            reader.accept(node, ClassReader.SKIP_DEBUG | skipped);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw CannotSubclassException.notUnderstood(name, e);
        }
        return node;
    }

    private final class Declarations {
        final Map<String, Integer> memberAccess = new HashMap<>();

        final List<String> relatives = new ArrayList<>();
        int access = reader.getAccess();
        boolean inner;

        Declarations(ClassNode node) {
            for (FieldNode field : node.fields) {
                memberAccess.put(new MemberRef(name, field.name, field.desc).signature(), field.access);
            }
            for (MethodNode method : node.methods) {
                memberAccess.put(new MemberRef(name, method.name, method.desc).signature(), method.access);
            }
            addRelative(node.nestHostClass);
            addRelative(node.outerClass);
            relatives.addAll(Objects.requireNonNullElse(node.nestMembers, List.of()));
            for (InnerClassNode nested : node.innerClasses) {
                if (nested.name.equals(name)) {
                    access = nested.outerName == null ? ACC_PRIVATE : nested.access;
                    inner = nested.outerName != null && (nested.access & ACC_STATIC) == 0;
                    addRelative(nested.outerName);
                } else if (nested.name.startsWith(name + "$") && (nested.access & ACC_SYNTHETIC) == 0) {
                    addRelative(nested.name);
                }
            }
        }

        private void addRelative(@Nullable String relative) {
            if (relative != null) {
                relatives.add(relative);
            }
        }
    }
}
