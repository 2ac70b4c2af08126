package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * What the class files around a class say about an accessor for it. They are read and not loaded, because the JVM does
 * not show an agent the classes that the agent itself loads. Reading is slow, so each question is first narrowed down.
 */
final class Neighbours {
    private final ClassBytes file;
    private final ClassLoader loader;

    Neighbours(ClassBytes file, ClassLoader loader) {
        this.file = file;
        this.loader = loader;
    }

    /**
     * Whether its signature names a class of an optional library that is absent. Reflection could then no longer list
     * the class's methods. Nothing is lost without that accessor, since a missing class has no instances.
     */
    boolean namesMissingClass(Accessor accessor) {
        String self = file.name();
        String target = accessor.target();
        // The class's own fields name their types already, and a nested class is rarely listed.
        if (target == null || target.equals(self) || (isInPackage(target) && self.indexOf('$') >= 0)) {
            return false;
        }
        String signature = accessor.signature();
        for (int at = signature.indexOf('L'); at >= 0; at = signature.indexOf('L', signature.indexOf(';', at))) {
            String type = signature.substring(at + 1, signature.indexOf(';', at));
            if (!type.startsWith("java/") && !isInPackage(type) && !hasFile(type)) {
                // Where this class has no file either, as in a script, the lack of one says nothing.
                return hasFile(self);
            }
        }
        return false;
    }

    /** Whether the JVM lets this class use the field only on its own instances, though the instruction names a superclass. */
    boolean isInheritedAndProtected(Accessor accessor) {
        if (!accessor.isOfField() || isInPackage(accessor.owner())) {
            return false;
        }
        boolean isAboveOwner = false;
        ClassBytes ancestor = file;
        while ((isAboveOwner
                        ? !ancestor.superName().equals(Accessor.OBJECT)
                        : !ancestor.superName().startsWith("java/"))
                && (ancestor = read(ancestor.superName())) != null) {
            isAboveOwner |= ancestor.name().equals(accessor.owner());
            int access = isAboveOwner ? ancestor.accessOf(ancestor.fields, accessor.name()) : -1;
            if (access >= 0) {
                return (access & ACC_PROTECTED) != 0 && !isInPackage(ancestor.name());
            }
        }
        return false;
    }

    private boolean isInPackage(String type) {
        String self = file.name();
        int length = self.lastIndexOf('/') + 1;
        return type.lastIndexOf('/') + 1 == length && type.regionMatches(0, self, 0, length);
    }

    private boolean hasFile(String type) {
        return loader.getResource(type + ".class") != null;
    }

    private @Nullable ClassBytes read(String type) {
        try (InputStream in = loader.getResourceAsStream(type + ".class")) {
            return in == null ? null : new ClassBytes(in.readAllBytes());
        } catch (IOException unreadable) {
            return null;
        }
    }
}
