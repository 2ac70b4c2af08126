package dev.yonder.objects.types;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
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
    /** The signatures of the methods that the view of every object has. */
    public static final Set<String> OF_OBJECT = Set.of("equals(java.lang.Object)", "hashCode()", "toString()");

    private final List<JavaType> types;
    private final List<JavaType> readOnlyTypes;
    private final List<JavaType> realTypes;
    private final @Nullable Class<?> staticsOf;
    private final List<Operation> operations = new ArrayList<>();
    private final Map<String, List<Operation>> byName = new LinkedHashMap<>();
    private final Map<String, Operation> bySignature = new HashMap<>();
    private final Map<String, PublicField> fields = new LinkedHashMap<>();
    private @Nullable String name;

    /** A public field, with its type resolved. */
    public record PublicField(Field field, JavaType type) {}

    /**
     * Shows all of {@code types}, and the reading methods of {@code readOnlyTypes}. The {@code realTypes} add members,
     * but do not change how those of {@code types} cross, since the holder may not have them.
     */
    View(List<JavaType> types, List<JavaType> readOnlyTypes, List<JavaType> realTypes) {
        this.types = types;
        this.readOnlyTypes = readOnlyTypes;
        this.realTypes = realTypes;
        this.staticsOf = null;
        for (JavaType type : types) {
            addMethods(type, false, Set.of());
            addFields(type, false);
        }
        for (JavaType type : readOnlyTypes) {
            addMethods(type, true, Set.of());
        }
        Set<Operation> declared = Set.copyOf(operations);
        for (JavaType type : realTypes) {
            addMethods(type, false, declared);
            addFields(type, false);
        }
        addMethods(JavaType.OBJECT, false, Set.of());
        for (Operation operation : operations) {
            // A peer may have written out the type arguments in an interface of its own.
            String spelledOut = Operation.signature(operation.name(), erase(operation.parameters()));
            if (!bySignature.containsKey(spelledOut)) {
                operation.alias(spelledOut);
            }
        }
    }

    /** Shows a class itself: its constructors, and its static methods and fields with the inherited ones. */
    View(Class<?> type) {
        this.types = List.of();
        this.readOnlyTypes = List.of();
        this.realTypes = List.of();
        this.staticsOf = type;
        JavaType owner = JavaType.of((Type) type);
        this.name = owner.toString();
        for (Constructor<?> constructor : Members.declaredConstructors(type)) {
            if (Gate.admits(constructor)) {
                addStatic(owner, constructor);
            }
        }
        for (Class<?> declarer = type; declarer != null; declarer = declarer.getSuperclass()) {
            for (Method method : Members.publicMethods(declarer)) {
                if (Modifier.isStatic(method.getModifiers()) && !method.isSynthetic()) {
                    addStatic(owner, method);
                }
            }
        }
        addFields(owner, true);
    }

    /** The class whose constructors and static members this shows; null in the view of an object. */
    public @Nullable Class<?> staticsOf() {
        return staticsOf;
    }

    /** Every type shown, the declared one first. */
    public List<JavaType> allTypes() {
        List<JavaType> all = new ArrayList<>(types);
        all.addAll(readOnlyTypes);
        all.addAll(realTypes);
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
                .filter(operation -> Modifier.isAbstract(operation.executable().getModifiers())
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
        return find(Operation.signature(method));
    }

    public @Nullable Operation find(String signature) {
        return bySignature.get(signature);
    }

    public Map<String, PublicField> fields() {
        return fields;
    }

    /** The type of any instance field of the types shown, public or not. */
    public JavaType typeOf(Field field) {
        return seenAs(Members.owner(field)).resolve(Members.typeOf(field));
    }

    /** An operation for a method of the types shown that is not in the view, since it is not public. */
    public Operation unlisted(Method method) {
        JavaType owner = seenAs(Members.owner(method));
        Operation operation = new Operation(owner, method, false);
        operation.absorb(owner, method);
        return operation;
    }

    private JavaType seenAs(Class<?> declarer) {
        JavaType shown = typeThatIs(declarer);
        return shown != null ? shown : JavaType.of((Type) declarer);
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

    private void addFields(JavaType type, boolean statics) {
        for (Field field : Members.fields(type.raw())) {
            if (Modifier.isStatic(field.getModifiers()) == statics) {
                fields.putIfAbsent(field.getName(), new PublicField(field, type.resolve(Members.typeOf(field))));
            }
        }
    }

    /** A subclass's static method comes first, and hides an inherited one with the same parameters. */
    private void addStatic(JavaType owner, Executable executable) {
        Operation operation = new Operation(owner, executable, false);
        String signature = Operation.signature(operation.name(), List.of(executable.getParameterTypes()));
        if (bySignature.putIfAbsent(signature, operation) == null) {
            operation.alias(signature);
            operation.readAnnotations(executable);
            operation.offer(executable);
            list(operation);
        }
    }

    /** The {@code settled} operations keep their types and annotations, whatever {@code type} declares. */
    private void addMethods(JavaType type, boolean readOnly, Set<Operation> settled) {
        // Overrides are found without the type's own arguments, which could make two overloads look alike.
        JavaType erased = JavaType.of((Type) type.raw());
        List<Method> methods = new ArrayList<>();
        List<Method> bridges = new ArrayList<>();
        for (Class<?> declarer : type.raw() == Object.class ? List.of(Object.class) : Classes.supertypes(type.raw())) {
            for (Method method : Members.publicMethods(declarer)) {
                if (Gate.admits(method) && (!readOnly || Gate.isReading(method.getName()))) {
                    (method.isSynthetic() ? bridges : methods).add(method);
                }
            }
        }
        for (Method method : methods) {
            // If Comparable is already shown, compareTo(Item) is its compareTo(Object) and not an overload.
            Operation shown = find(method);
            if (shown != null) {
                bySignature.putIfAbsent(keyOf(erased, method), shown);
            }
        }
        for (Method method : methods) {
            add(type, keyOf(erased, method), method, readOnly, settled);
        }
        for (Method bridge : bridges) {
            // A public class has bridges to the methods that it inherits from one that is not.
            Operation operation = find(bridge);
            if (operation != null) {
                operation.offer(bridge);
            }
        }
    }

    private static String keyOf(JavaType erased, Method method) {
        List<JavaType> parameters = new ArrayList<>();
        for (Type parameter : method.getGenericParameterTypes()) {
            parameters.add(erased.resolve(parameter));
        }
        return Operation.signature(method.getName(), erase(parameters));
    }

    private void list(Operation operation) {
        operations.add(operation);
        byName.computeIfAbsent(operation.name(), name -> new ArrayList<>()).add(operation);
    }

    private void add(JavaType type, String key, Method method, boolean readOnly, Set<Operation> settled) {
        String own = Operation.signature(method.getName(), List.of(method.getParameterTypes()));
        Operation operation = bySignature.getOrDefault(key, bySignature.get(own));
        if (operation == null) {
            operation = new Operation(type, method, readOnly);
            list(operation);
        }
        if (settled.contains(operation)) {
            operation.alias(own);
            operation.offer(method);
        } else {
            operation.absorb(type, method);
        }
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
