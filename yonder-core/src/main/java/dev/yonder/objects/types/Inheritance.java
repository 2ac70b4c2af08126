package dev.yonder.objects.types;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a class in another package inherits from its parents: their public and protected members. Immutable. */
public final class Inheritance {
    private final Class<?> superclass;
    private final List<Class<?>> interfaces;
    private final List<Operation> constructors = new ArrayList<>();
    private final Map<String, Inherited> bySignature = new HashMap<>();
    private final List<Inherited> methods = new ArrayList<>();
    private final Map<String, View.PublicField> fields = new LinkedHashMap<>();

    /** One method, and every declaration that an override of it must replace. */
    public static final class Inherited {
        private final List<Method> declarations = new ArrayList<>();
        private Operation operation;

        private Inherited(Operation operation) {
            this.operation = operation;
        }

        /** Of the declaration that a call would run. */
        public Operation operation() {
            return operation;
        }

        public List<Method> declarations() {
            return declarations;
        }
    }

    /** Takes interfaces, and at most one class. */
    public Inheritance(List<Class<?>> parents) {
        this.interfaces = parents.stream().filter(Class::isInterface).toList();
        this.superclass = parents.stream()
                .filter(parent -> !parent.isInterface())
                .findFirst()
                .orElse(Object.class);
        JavaType owner = JavaType.of((Type) superclass);
        for (Constructor<?> constructor : Members.declaredConstructors(superclass)) {
            if (isInherited(constructor)) {
                constructors.add(new Operation(owner, constructor, false));
            }
        }
        // A class's method comes before an interface's, even if that class is Object.
        for (Class<?> declarer = superclass; declarer != null; declarer = declarer.getSuperclass()) {
            inherit(owner, declarer);
        }
        for (Class<?> parent : parents) {
            for (Class<?> declarer : Classes.supertypes(parent)) {
                if (declarer.isInterface()) {
                    inherit(JavaType.of((Type) parent), declarer);
                }
            }
        }
    }

    public Class<?> superclass() {
        return superclass;
    }

    public List<Class<?>> interfaces() {
        return interfaces;
    }

    public List<Operation> constructors() {
        return constructors;
    }

    /** The instance methods, and the protected static ones. */
    public Collection<Inherited> methods() {
        return methods;
    }

    public List<Operation> operations() {
        return methods.stream().map(Inherited::operation).toList();
    }

    /** The instance fields, and the protected static ones. */
    public Map<String, View.PublicField> fields() {
        return fields;
    }

    private void inherit(JavaType owner, Class<?> declarer) {
        for (Method method : Members.declaredMethods(declarer)) {
            if (isInherited(method) && Members.whyUnusable(method) == null) {
                add(owner, method);
            }
        }
        for (Field field : Members.declaredFields(declarer)) {
            if (isInherited(field)) {
                fields.putIfAbsent(field.getName(), new View.PublicField(field, owner.resolve(Members.typeOf(field))));
            }
        }
    }

    private void add(JavaType owner, Method method) {
        List<Class<?>> resolved = Arrays.stream(method.getGenericParameterTypes())
                .<Class<?>>map(parameter -> owner.resolve(parameter).raw())
                .toList();
        String key = Operation.signature(method.getName(), resolved);
        String erased = Operation.signature(method.getName(), List.of(method.getParameterTypes()));
        Inherited known = bySignature.getOrDefault(key, bySignature.get(erased));
        if (known == null) {
            known = new Inherited(new Operation(owner, method, false));
            methods.add(known);
        } else if (refines(method, known.operation.method())) {
            known.operation = new Operation(owner, method, false);
        }
        known.declarations.add(method);
        bySignature.putIfAbsent(key, known);
        bySignature.putIfAbsent(erased, known);
    }

    /** Interfaces come in no useful order, so an earlier one may be the parent of a later one. */
    private static boolean refines(Method method, Method earlier) {
        return Members.owner(earlier).isInterface() && Members.owner(earlier).isAssignableFrom(Members.owner(method));
    }

    /** Public static members are left to the view of the class itself. */
    private static boolean isInherited(Member member) {
        int modifiers = member.getModifiers();
        return !member.isSynthetic()
                && (Modifier.isProtected(modifiers) || (Modifier.isPublic(modifiers) && !Modifier.isStatic(modifiers)));
    }
}
