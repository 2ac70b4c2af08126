package dev.yonder.objects.types;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The members that an object shows: the owner serves no others, and the holder's proxy has no others. Immutable. */
public final class View {
    /** The signatures of the methods that every view has. */
    public static final Set<String> OF_OBJECT = Set.of("equals(java.lang.Object)", "hashCode()", "toString()");

    private final List<JavaType> types;
    private final List<JavaType> readOnlyTypes;
    private final List<Operation> operations = new ArrayList<>();
    private final Map<String, List<Operation>> byName = new LinkedHashMap<>();
    private final Map<String, Operation> bySignature = new HashMap<>();
    private final Map<String, PublicField> fields = new LinkedHashMap<>();
    private @Nullable String name;

    /** A public instance field, with its type resolved. */
    public record PublicField(Field field, JavaType type) {}

    /** Shows all of {@code types}, and the reading methods of {@code readOnlyTypes}. */
    View(List<JavaType> types, List<JavaType> readOnlyTypes) {
        this.types = types;
        this.readOnlyTypes = readOnlyTypes;
        for (JavaType type : types) {
            addMethods(type, false);
            for (Field field : Members.fields(type.raw())) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    fields.putIfAbsent(field.getName(), new PublicField(field, type.resolve(Members.typeOf(field))));
                }
            }
        }
        for (JavaType type : readOnlyTypes) {
            addMethods(type, true);
        }
        addMethods(JavaType.OBJECT, false);
        for (Operation operation : operations) {
            // A peer may have written out the type arguments in an interface of its own.
            String spelledOut = Operation.signature(operation.name(), erase(operation.parameters()));
            if (!bySignature.containsKey(spelledOut)) {
                operation.alias(spelledOut);
            }
        }
    }

    /** Every type shown, the declared one first. */
    public List<JavaType> allTypes() {
        List<JavaType> all = new ArrayList<>(types);
        all.addAll(readOnlyTypes);
        return all;
    }

    /** The first type shown that is a {@code supertype}, if any. */
    public @Nullable JavaType typeThatIs(Class<?> supertype) {
        for (JavaType type : allTypes()) {
            if (supertype.isAssignableFrom(type.raw())) {
                return type;
            }
        }
        return null;
    }

    /** A peer calls these by their index. */
    public List<Operation> operations() {
        return operations;
    }

    /** What an implementation has to provide: the abstract methods, but for those that {@code Object} has. */
    public List<Operation> abstractOperations() {
        return operations.stream()
                .filter(operation -> Modifier.isAbstract(operation.method().getModifiers())
                        && Collections.disjoint(operation.signatures(), OF_OBJECT))
                .toList();
    }

    /** The method that a lambda of this type would be; null if there is none. */
    public @Nullable Operation functional() {
        List<Operation> required = abstractOperations();
        return required.size() == 1 ? required.get(0) : null;
    }

    /** Finds the overloads of a name, or one of them by its declaration from the name on: {@code remove(Object o)}. */
    public List<Operation> named(String name) {
        int open = name.indexOf('(');
        if (open < 0) {
            return byName.getOrDefault(name, List.of());
        }
        return byName.getOrDefault(name.substring(0, open), List.of()).stream()
                .filter(operation -> operation.toString().endsWith(" " + name))
                .toList();
    }

    /** Finds the operation of any declaration or bridge of a method. */
    public @Nullable Operation find(Method method) {
        return find(Operation.signature(method.getName(), List.of(method.getParameterTypes())));
    }

    public @Nullable Operation find(String signature) {
        return bySignature.get(signature);
    }

    public Map<String, PublicField> fields() {
        return fields;
    }

    /** Names the declared type. */
    public String name() {
        String known = name;
        if (known == null) {
            List<JavaType> all = allTypes();
            known = all.isEmpty() ? "Object" : all.get(0).toString();
            name = known;
        }
        return known;
    }

    private void addMethods(JavaType type, boolean readOnly) {
        // Overrides are found without the type's own arguments, which could make two overloads look alike.
        JavaType erased = JavaType.of((Type) type.raw());
        List<Method> bridges = new ArrayList<>();
        for (Class<?> declarer : type.raw() == Object.class ? List.of(Object.class) : Classes.supertypes(type.raw())) {
            for (Method method : Members.publicMethods(declarer)) {
                if (!Gate.admits(method) || (readOnly && !Gate.isReading(method.getName()))) {
                    continue;
                }
                if (method.isSynthetic()) {
                    bridges.add(method);
                } else {
                    add(type, erased, method, readOnly);
                }
            }
        }
        for (Method bridge : bridges) {
            // A public class has bridges to the methods that it inherits from one that is not.
            Operation operation = find(bridge);
            if (operation != null) {
                operation.offer(bridge);
            }
        }
    }

    private void add(JavaType type, JavaType erased, Method method, boolean readOnly) {
        List<JavaType> parameters = new ArrayList<>();
        for (Type parameter : method.getGenericParameterTypes()) {
            parameters.add(erased.resolve(parameter));
        }
        String key = Operation.signature(method.getName(), erase(parameters));
        String own = Operation.signature(method.getName(), List.of(method.getParameterTypes()));
        Operation operation = bySignature.getOrDefault(key, bySignature.get(own));
        if (operation == null) {
            operation = new Operation(type, method, readOnly);
            operations.add(operation);
            byName.computeIfAbsent(method.getName(), name -> new ArrayList<>()).add(operation);
        }
        operation.absorb(type, method);
        operation.alias(key);
        bySignature.put(key, operation);
        bySignature.putIfAbsent(own, operation);
    }

    private static List<Class<?>> erase(List<JavaType> types) {
        List<Class<?>> classes = new ArrayList<>();
        types.forEach(type -> classes.add(type.raw()));
        return classes;
    }
}
