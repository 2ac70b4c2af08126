package dev.yonder.agent;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the class files around a class say about an accessor for it. They are read and not loaded, because the JVM does
 * not show an agent the classes that the agent itself loads.
 */
final class Neighbours {
    /** In place of the supertypes of a class that has no file. */
    private static final List<String> NO_FILE = List.of("");

    /** Mismatched jars can make classes extend each other in a circle. */
    private static final int MAX_DEPTH = 64;

    private final ClassBytes file;
    private final String self;
    private final ClassLoader loader;
    private final Map<String, List<String>> supertypes;

    /** Reading is slow, so {@code supertypes} keeps the direct ones of each class that this loader has had or read. */
    Neighbours(ClassBytes file, ClassLoader loader, Map<String, List<String>> supertypes) {
        this.file = file;
        this.self = file.name();
        this.loader = loader;
        this.supertypes = supertypes;
        supertypes.put(self, file.supertypes());
    }

    /**
     * Whether its signature names a class that needs an absent optional library. Reflection could then no longer list the
     * class's methods. Nothing is lost without that accessor, since a class that cannot be loaded has no instances.
     */
    boolean namesMissingClass(Accessor accessor) {
        String signature = accessor.signature();
        for (int at = signature.indexOf('L'); at >= 0; at = signature.indexOf('L', signature.indexOf(';', at))) {
            String type = signature.substring(at + 1, signature.indexOf(';', at));
            if (!type.equals(self)
                    && !type.startsWith("java/")
                    && !file.hasMethodThatNames(type)
                    && !canLoad(type, 0)) {
                // Where this class has no file either, as in a script, the lack of one says nothing.
                return loader.getResource(self + ".class") != null;
            }
        }
        return false;
    }

    /** Whether the JVM lets this class use the field only on its own instances, though the instruction names a superclass. */
    boolean isInheritedAndProtected(Accessor accessor) {
        if (!accessor.isOfField() || isInPackage(accessor.owner()) || !extendsClass(accessor.owner())) {
            return false;
        }
        for (ClassBytes owner = read(accessor.owner()); owner != null; ) {
            int access = owner.accessOf(owner.fields, accessor.name());
            if (access >= 0) {
                return (access & ACC_PROTECTED) != 0 && !isInPackage(owner.name());
            }
            owner = owner.name().equals(Accessor.OBJECT)
                    ? null
                    : read(owner.supertypes().get(0));
        }
        return false;
    }

    /** The classes whose fields {@code type} uses on other objects than {@code this}. */
    static List<String> fieldOwnersIn(String type, ClassLoader loader) {
        List<String> owners = new ArrayList<>();
        ClassBytes file = read(type, loader);
        if (file != null) {
            for (int position : ReceiverScan.of(file)) {
                Accessor accessor = Accessor.of(file, position);
                if (accessor != null && accessor.isOfField()) {
                    owners.add(accessor.owner());
                }
            }
        }
        return owners;
    }

    private boolean extendsClass(String ancestor) {
        String type = self;
        for (int depth = 0; depth < MAX_DEPTH && !type.equals(ancestor); depth++) {
            if (type.isEmpty() || type.startsWith("java/")) {
                return false;
            }
            type = supertypesOf(type).get(0);
        }
        return type.equals(ancestor);
    }

    private boolean canLoad(String type, int depth) {
        if (type.isEmpty() || depth == MAX_DEPTH) {
            return false;
        }
        for (String supertype : type.startsWith("java/") ? List.<String>of() : supertypesOf(type)) {
            if (!canLoad(supertype, depth + 1)) {
                return false;
            }
        }
        return true;
    }

    private List<String> supertypesOf(String type) {
        List<String> known = supertypes.get(type);
        if (known == null) {
            ClassBytes other = read(type);
            known = other == null ? NO_FILE : other.supertypes();
            supertypes.putIfAbsent(type, known);
        }
        return known;
    }

    private boolean isInPackage(String type) {
        return ClassBytes.sharePackage(self, type);
    }

    private @Nullable ClassBytes read(String type) {
        return read(type, loader);
    }

    private static @Nullable ClassBytes read(String type, ClassLoader loader) {
        try (InputStream in = loader.getResourceAsStream(type + ".class")) {
            return in == null ? null : new ClassBytes(in.readAllBytes());
        } catch (IOException unreadable) {
            return null;
        }
    }
}
