package dev.yonder.agent;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The fields of a class by which a guard tells a local object at once, those least likely to be zero first. It must be
 * made outside the transformer, because listing fields loads their types, which would then not be woven.
 */
final class Witnesses {
    /** Each one makes every method longer, and the JIT compiler inlines only short ones. */
    private static final int MOST = 2;

    private final String className;
    private final List<Witness> ranked = new ArrayList<>();

    /** Without {@code isNear}, it is inherited from a class of another loader. */
    record Witness(String name, String descriptor, String declarer, int modifiers, boolean isNear)
            implements Comparable<Witness> {
        @Override
        public int compareTo(Witness other) {
            return rank() - other.rank();
        }

        private int rank() {
            return (Modifier.isVolatile(modifiers) ? 4 : 0)
                    + (descriptor.length() == 1 ? 2 : 0)
                    + (Modifier.isFinal(modifiers) ? 0 : 1);
        }
    }

    Witnesses(Class<?> type) {
        className = Type.getInternalName(type);
        Set<String> names = new HashSet<>();
        try {
            for (Class<?> owner = type; isSource(owner, type); owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    // A field hides any of the same name in a superclass.
                    if (names.add(field.getName()) && !Modifier.isStatic(field.getModifiers())) {
                        ranked.add(new Witness(
                                field.getName(),
                                Type.getDescriptor(field.getType()),
                                Type.getInternalName(owner),
                                field.getModifiers(),
                                owner.getClassLoader() == type.getClassLoader()));
                    }
                }
            }
        } catch (LinkageError namesMissingClass) {
            // A guard is right without any, only slower.
        }
        ranked.sort(null);
    }

    /** The best of those that a class of the same loader may read. */
    List<Witness> readableBy(String reader) {
        List<Witness> readable = new ArrayList<>();
        for (Witness witness : ranked) {
            if (readable.size() < MOST && canRead(reader, witness)) {
                readable.add(witness);
            }
        }
        return readable;
    }

    /** A generated subclass may have to fill a field of the JDK's. */
    private static boolean isSource(@Nullable Class<?> owner, Class<?> type) {
        return owner != null && Weaver.isJdk(owner.getClassLoader()) == Weaver.isJdk(type.getClassLoader());
    }

    private boolean canRead(String reader, Witness witness) {
        int modifiers = witness.modifiers;
        if (Modifier.isPrivate(modifiers)) {
            return reader.equals(witness.declarer) && reader.equals(className);
        }
        return Modifier.isPublic(modifiers)
                || (Modifier.isProtected(modifiers) && reader.equals(className))
                || (witness.isNear && ClassBytes.sharePackage(reader, witness.declarer));
    }
}
