package dev.yonder.objects.subclass;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the instructions that use a member, in the classes that its access lets do so. */
final class UseFinder {
    private final Supertypes supertypes;
    private final ClassFiles files;

    UseFinder(Supertypes supertypes, ClassFiles files) {
        this.supertypes = supertypes;
        this.files = files;
    }

    /** Returns every use of a member with the given access, or null if code out of sight may use it. */
    @Nullable
    List<MemberUse> all(ClassFile owner, MemberRef member, int access) {
        if ((access & ACC_PRIVATE) != 0) {
            return within(files.nestOf(owner), owner, member);
        }
        List<ClassFile> neighbours = (access & (ACC_PUBLIC | ACC_PROTECTED)) == 0 ? files.packageOf(owner) : null;
        return neighbours == null ? null : within(neighbours, owner, member);
    }

    /**
     * Returns the uses that can have the proxy as their receiver, or null if code out of sight may. A subclass in
     * another package reaches a protected member only on its own kind, so only the proxy's superclasses count.
     */
    @Nullable
    List<MemberUse> onProxy(ClassFile owner, MemberRef member, int access) {
        if ((access & ACC_PROTECTED) == 0) {
            return all(owner, member, access);
        }
        List<MemberUse> uses = all(owner, member, 0);
        if (uses != null) {
            uses.addAll(bySuperclasses(owner, member));
        }
        return uses;
    }

    /** Returns the uses by the proxy's superclasses. Their nested classes elsewhere go through accessors in them. */
    List<MemberUse> bySuperclasses(ClassFile owner, MemberRef member) {
        List<ClassFile> classes = new ArrayList<>();
        for (Class<?> c : supertypes.classes) {
            classes.add(files.require(c));
        }
        return within(classes, owner, member);
    }

    private List<MemberUse> within(List<ClassFile> classes, ClassFile owner, MemberRef member) {
        boolean virtual = member.isMethod()
                && !member.isConstructor()
                && (owner.accessOf(member) & (ACC_PRIVATE | ACC_STATIC)) == 0;
        List<MemberUse> uses = new ArrayList<>();
        for (ClassFile file : classes) {
            Set<MemberRef> references = new LinkedHashSet<>();
            for (MemberRef reference : file.referencesNamed(member.name())) {
                if (reference.descriptor().equals(member.descriptor())
                        && (resolvesTo(reference, owner) || (virtual && overrides(owner, reference)))) {
                    references.add(reference);
                }
            }
            if (!references.isEmpty()) {
                collect(file, references, uses);
            }
        }
        return uses;
    }

    private boolean resolvesTo(MemberRef reference, ClassFile owner) {
        return reference.owner().equals(owner.name)
                || (!reference.isConstructor() && owner.equals(files.declaring(reference)));
    }

    /** Whether the reference names a superclass of {@code owner}, so that a virtual call may end up there. */
    private boolean overrides(ClassFile owner, MemberRef reference) {
        for (ClassFile c = owner; c != null && c.superName != null; c = files.find(c.superName)) {
            if (c.superName.equals(reference.owner())) {
                return true;
            }
        }
        return false;
    }

    private static void collect(ClassFile file, Set<MemberRef> references, List<MemberUse> uses) {
        for (MethodFacts body : file.bodies()) {
            for (MemberUse use : body.uses()) {
                if (references.contains(use.target)) {
                    uses.add(use);
                }
            }
        }
    }
}
