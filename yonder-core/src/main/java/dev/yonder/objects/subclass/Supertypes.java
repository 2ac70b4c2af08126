package dev.yonder.objects.subclass;

import dev.yonder.objects.types.Classes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The supertypes of one proxy. */
final class Supertypes {
    final Class<?> type;
    final List<Class<?>> interfaces;

    /** The type and its superclasses, nearest first, without {@code Object}. */
    final List<Class<?>> classes = new ArrayList<>();

    private final Map<String, Class<?>> byName = new HashMap<>();

    Supertypes(Class<?> type, List<Class<?>> extraInterfaces) {
        this.type = type;
        this.interfaces = List.copyOf(new LinkedHashSet<>(extraInterfaces));
        for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
            classes.add(c);
        }
        byName.put("java/lang/Object", Object.class);
        for (Class<?> parent : parents()) {
            for (Class<?> supertype : Classes.supertypes(parent)) {
                byName.put(Type.getInternalName(supertype), supertype);
            }
        }
    }

    /** Whether the proxy only implements interfaces, and so inherits no state. */
    boolean isOfInterfaces() {
        return type == Object.class;
    }

    /** The type, then the extra interfaces. */
    List<Class<?>> parents() {
        List<Class<?>> parents = new ArrayList<>(interfaces);
        parents.add(0, type);
        return parents;
    }

    @Nullable
    Class<?> named(String internalName) {
        return byName.get(internalName);
    }

    /** Whether a variable of the given type can refer to the proxy. */
    boolean fits(Type variable) {
        return variable.getSort() == Type.OBJECT && byName.containsKey(variable.getInternalName());
    }
}
