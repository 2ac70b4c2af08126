package dev.yonder.objects.types;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A declared type with its generics resolved. Immutable, and equal by value. */
public final class JavaType {
    /** Where {@code Object} is written. */
    public static final JavaType OBJECT = new JavaType(Object.class, List.of(), false);

    /** Where an unbound variable or {@code ?} is written: the code there is made to work with any type. */
    public static final JavaType ANY = new JavaType(Object.class, List.of(), true);

    private static final TypeVariable<?> ELEMENT = Iterable.class.getTypeParameters()[0];
    private static final TypeVariable<?>[] KEY_AND_VALUE = Map.class.getTypeParameters();

    private final Class<?> raw;
    private final Class<?> boxed;

    /** The type arguments, none for a raw type; for an array, its component. */
    private final List<JavaType> arguments;

    private final boolean loose;
    private final int hash;
    private volatile @Nullable JavaType outcome;
    private volatile @Nullable Map<TypeVariable<?>, JavaType> bindings;

    private JavaType(Class<?> raw, List<JavaType> arguments, boolean loose) {
        this.raw = raw;
        this.boxed = Classes.boxed(raw);
        this.arguments = arguments;
        this.loose = loose;
        this.hash = 31 * raw.hashCode() + arguments.hashCode();
    }

    public static JavaType of(Type type) {
        return resolve(type, Map.of());
    }

    public static JavaType of(Class<?> raw, JavaType... arguments) {
        return new JavaType(raw, List.of(arguments), false);
    }

    /** A class with its variables at their bounds, for code that casts what it gets and so cannot take any type. */
    public static JavaType erased(Class<?> raw) {
        List<JavaType> bounds = new ArrayList<>();
        for (TypeVariable<?> parameter : raw.getTypeParameters()) {
            bounds.add(of(parameter).strict());
        }
        return bounds.isEmpty() ? of((Type) raw) : new JavaType(raw, List.copyOf(bounds), false);
    }

    public Class<?> raw() {
        return raw;
    }

    /** The class of its values, once they are objects. */
    public Class<?> boxed() {
        return boxed;
    }

    /** Whether a value of another type is legal here too, as under {@code ? super Item}. */
    public boolean isLoose() {
        return loose;
    }

    /** This type, with {@link #isLoose} false. */
    public JavaType strict() {
        return loose ? new JavaType(raw, arguments, false) : this;
    }

    /** This type, with {@link #isLoose} true. */
    JavaType loose() {
        return loose ? this : new JavaType(raw, arguments, true);
    }

    /** An array's component type; {@code Object} for any other type. */
    public JavaType component() {
        return raw.isArray() ? arguments.get(0) : unknown();
    }

    public JavaType element() {
        return bindings().getOrDefault(ELEMENT, unknown());
    }

    public JavaType key() {
        return bindings().getOrDefault(KEY_AND_VALUE[0], unknown());
    }

    public JavaType value() {
        return bindings().getOrDefault(KEY_AND_VALUE[1], unknown());
    }

    /** What a future of this type completes with. */
    public JavaType outcome() {
        JavaType known = outcome;
        if (known == null) {
            known = argumentOf(Future.class.isAssignableFrom(raw) ? Future.class : CompletionStage.class, 0);
            outcome = known;
        }
        return known;
    }

    /** The argument that this type gives to a type parameter of {@code supertype}. */
    public JavaType argumentOf(Class<?> supertype, int index) {
        return bindings().getOrDefault(supertype.getTypeParameters()[index], unknown());
    }

    /** Resolves a type that is written in a member of this type or of its supertypes. */
    public JavaType resolve(Type written) {
        return resolve(written, written instanceof Class ? Map.of() : bindings());
    }

    /** Gives {@code other} the arguments that follow from this type: {@code Collection<A>} as {@code List<A>}. */
    public JavaType as(Class<?> other) {
        if (other == raw) {
            return strict();
        }
        TypeVariable<?>[] parameters = other.getTypeParameters();
        if (parameters.length == 0) {
            return of((Type) other);
        }
        // Markers, told apart by identity, show where the other's parameters end up among its supertypes.
        List<JavaType> markers = new ArrayList<>();
        for (int i = 0; i < parameters.length; i++) {
            markers.add(new JavaType(Void.class, List.of(), false));
        }
        List<JavaType> inferred = new ArrayList<>();
        for (TypeVariable<?> parameter : parameters) {
            inferred.add(resolve(parameter, Map.of()));
        }
        new JavaType(other, markers, false).bindings().forEach((variable, bound) -> {
            for (int i = 0; i < parameters.length; i++) {
                if (isSameInstance(bound, markers.get(i)) && bindings().containsKey(variable)) {
                    inferred.set(i, bindings().get(variable));
                }
            }
        });
        return new JavaType(other, List.copyOf(inferred), false);
    }

    /** Every class named in this type. */
    public List<Class<?>> classes() {
        List<Class<?>> classes = new ArrayList<>(raw.isArray() ? List.of() : List.of(raw));
        arguments.forEach(argument -> classes.addAll(argument.classes()));
        return classes;
    }

    private JavaType unknown() {
        return raw == Object.class && !loose ? OBJECT : ANY;
    }

    private static boolean isSameInstance(Object a, Object b) {
        return a == b;
    }

    private Map<TypeVariable<?>, JavaType> bindings() {
        Map<TypeVariable<?>, JavaType> known = bindings;
        if (known == null) {
            known = new HashMap<>();
            bind(known);
            bindings = known;
        }
        return known;
    }

    private void bind(Map<TypeVariable<?>, JavaType> into) {
        TypeVariable<?>[] parameters = raw.getTypeParameters();
        for (int i = 0; i < Math.min(parameters.length, arguments.size()); i++) {
            into.putIfAbsent(parameters[i], arguments.get(i));
        }
        for (Type supertype : Members.genericSupertypes(raw)) {
            resolve(supertype, into).bind(into);
        }
    }

    private static JavaType resolve(Type type, Map<TypeVariable<?>, JavaType> bindings) {
        if (type instanceof Class<?> plain) {
            if (plain.isArray()) {
                return arrayOf(resolve(plain.getComponentType(), bindings));
            }
            return plain == Object.class ? OBJECT : new JavaType(plain, List.of(), false);
        }
        if (type instanceof ParameterizedType generic) {
            return parameterized(generic, bindings);
        }
        if (type instanceof GenericArrayType array) {
            return arrayOf(resolve(array.getGenericComponentType(), bindings).strict());
        }
        if (type instanceof WildcardType wildcard) {
            if (wildcard.getLowerBounds().length > 0) {
                return resolve(wildcard.getLowerBounds()[0], bindings).loose();
            }
            Type upper = wildcard.getUpperBounds()[0];
            return upper == Object.class ? ANY : resolve(upper, bindings);
        }
        TypeVariable<?> variable = Members.original((TypeVariable<?>) type);
        JavaType bound = bindings.get(variable);
        Type upper = Members.bound(variable);
        if (upper == Object.class) {
            return bound != null ? bound : ANY;
        }
        if (bound != null && !bound.equals(ANY)) {
            return bound;
        }
        // Inside its own bound, as in T extends Comparable<T>, the variable is not resolved again.
        Map<TypeVariable<?>, JavaType> inside = new HashMap<>(bindings);
        inside.put(variable, OBJECT);
        return resolve(upper, inside);
    }

    private static JavaType parameterized(ParameterizedType generic, Map<TypeVariable<?>, JavaType> bindings) {
        List<JavaType> arguments = new ArrayList<>();
        for (Type argument : generic.getActualTypeArguments()) {
            arguments.add(resolve(argument, bindings));
        }
        return new JavaType((Class<?>) generic.getRawType(), List.copyOf(arguments), false);
    }

    private static JavaType arrayOf(JavaType component) {
        return new JavaType(component.raw.arrayType(), List.of(component), false);
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof JavaType type
                        && raw == type.raw
                        && loose == type.loose
                        && arguments.equals(type.arguments));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** As in source, with simple names. */
    @Override
    public String toString() {
        if (raw.isArray()) {
            return component() + "[]";
        }
        String name = raw.getSimpleName().isEmpty() ? raw.getName() : raw.getSimpleName();
        return arguments.isEmpty()
                ? name
                : name + arguments.stream().map(JavaType::toString).collect(joining(", ", "<", ">"));
    }
}
