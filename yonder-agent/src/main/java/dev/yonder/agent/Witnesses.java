package dev.yonder.agent;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the fields by which a guard tells a local object at once. They are those least likely to be zero. */
final class Witnesses {
    /** Each one makes every method longer, and the JIT compiler inlines only short ones. */
    private static final int MOST = 2;

    private Witnesses() {}

    static List<Field> of(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        try {
            for (Class<?> owner = type; isSource(owner, type); owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    // A field hides any of the same name in a superclass.
                    if (names.add(field.getName())
                            && !Modifier.isStatic(field.getModifiers())
                            && canRead(type, field)) {
                        fields.add(field);
                    }
                }
            }
        } catch (LinkageError namesMissingClass) {
            // A guard is right without any, only slower.
        }
        fields.sort(Comparator.comparingInt(Witnesses::rank));
        return fields.subList(0, Math.min(MOST, fields.size()));
    }

    /** A generated subclass may have to fill a field of the JDK's. */
    private static boolean isSource(@Nullable Class<?> owner, Class<?> type) {
        return owner != null && Weaver.isJdk(owner.getClassLoader()) == Weaver.isJdk(type.getClassLoader());
    }

    private static boolean canRead(Class<?> reader, Field field) {
        Class<?> owner = field.getDeclaringClass();
        int modifiers = field.getModifiers();
        if (owner == reader || Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers)) {
            return true;
        }
        return !Modifier.isPrivate(modifiers)
                && owner.getClassLoader() == reader.getClassLoader()
                && owner.getPackageName().equals(reader.getPackageName());
    }

    private static int rank(Field field) {
        int modifiers = field.getModifiers();
        return (Modifier.isVolatile(modifiers) ? 4 : 0)
                + (field.getType().isPrimitive() ? 2 : 0)
                + (Modifier.isFinal(modifiers) ? 0 : 1);
    }
}
