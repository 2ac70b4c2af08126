package dev.yonder.objects.immutable;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A class that is a record in all but name: its fields are all final, and it overrides {@code equals}. Without that, it
 * may still be the class of constants whose methods only compute, such as markers.
 */
public final class ValueClass {
    private static final ClassValue<Optional<ValueClass>> KNOWN = new ClassValue<>() {
        @Override
        protected Optional<ValueClass> computeValue(Class<?> type) {
            try {
                return Optional.ofNullable(examine(type));
            } catch (RefusedException | LinkageError outOfReach) {
                return Optional.empty();
            }
        }
    };

    private static final ClassValue<Boolean> SERVICES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            ClassCode code = ClassCode.of(type);
            return code == null
                    || code.isBoundToProcess()
                    || !code.isSelfContained()
                    || (Enum.class.isAssignableFrom(type) && holdsState(type));
        }
    };

    /** These have a lifecycle or a way of crossing of their own, whatever their fields are. */
    private static final List<Class<?>> NEVER = List.of(AutoCloseable.class, Collection.class, Map.class);

    private final Layout layout;
    private final boolean comparesContents;
    private final boolean hasGetters;
    private final @Nullable MatchingConstructor constructor;
    private final List<Field> constants;
    private volatile @Nullable Boolean isPlain;

    private ValueClass(Layout layout, ClassCode code, List<Field> constants, boolean comparesContents) {
        this.layout = layout;
        this.constants = constants;
        this.comparesContents = comparesContents;
        this.hasGetters = fields().allMatch(field -> Modifier.isPublic(field.getModifiers()) || code.hasGetter(field));
        this.constructor = MatchingConstructor.of(layout, code);
    }

    /** Returns null for any other class. This does not initialize it. */
    public static @Nullable ValueClass of(Class<?> type) {
        // A value kept on a class of the JDK would keep this library loaded for good.
        return type.isHidden() || Classes.isJdk(type) ? null : KNOWN.get(type).orElse(null);
    }

    /**
     * Whether a record or an enum is a service rather than data, so that its methods have to run where it is. It is one if
     * it reaches beyond its own fields, or as an enum has state that can change.
     */
    public static boolean isService(Class<?> recordOrEnum) {
        return SERVICES.get(recordOrEnum);
    }

    public Layout layout() {
        return layout;
    }

    /** Whether a new instance with the same fields would do. If not, only {@linkplain #constantName constants} cross. */
    public boolean canBeCopied() {
        return comparesContents;
    }

    /** Whether a copy shows nothing private, and can be built with all the class's checks. */
    public boolean isTransparent() {
        return hasGetters && constructor != null;
    }

    /** Whether anyone who has the class can build an exact copy, in which nothing is a reference. */
    public boolean isPlain() {
        Boolean known = isPlain;
        if (known == null) {
            known = isPlain(new HashSet<>());
            isPlain = known;
        }
        return known;
    }

    /** The static field that holds {@code instance}, if one does that the peer may learn of. */
    public @Nullable String constantName(Object instance, boolean isTrusted) {
        for (Field field : constants) {
            if (mayShow(field, isTrusted) && valueOf(field) == instance) {
                return field.getName();
            }
        }
        return null;
    }

    /** This process's constant of that name, if its fields have these {@code values}. It initializes the class. */
    public @Nullable Object constant(String name, @Nullable Object[] values, boolean isTrusted) {
        for (Field field : constants) {
            Object local = field.getName().equals(name) && mayShow(field, isTrusted) ? valueOf(field) : null;
            if (local != null && local.getClass() == layout.type() && holds(local, values)) {
                return local;
            }
        }
        return null;
    }

    /** Builds an instance whose fields have these {@code values}. Only a trusted peer's may get past the constructor. */
    public Object build(@Nullable Object[] values, boolean isTrusted) {
        if (!comparesContents) {
            throw new RefusedException("the receiver's " + layout.type().getName() + " has no such constant");
        }
        if (isTrusted && !isPlain()) {
            return layout.build(values);
        }
        Object built = hasGetters && constructor != null ? constructor.construct(values) : null;
        if (built == null || !(Objects.requireNonNull(constructor).isExact() || holds(built, values))) {
            throw new RefusedException("the receiver's " + layout.type().getName()
                    + " has no public constructor that takes its fields as they are");
        }
        return built;
    }

    private static @Nullable ValueClass examine(Class<?> type) {
        if (type.isAnonymousClass()
                || type.isSynthetic()
                || Modifier.isAbstract(type.getModifiers())
                || NEVER.stream().anyMatch(other -> other.isAssignableFrom(type))) {
            return null;
        }
        List<Field> constants = constantsOf(type);
        boolean mayBeCopied = hasOnlyFinalFields(type) && overridesEquals(type);
        ClassCode code = mayBeCopied || !constants.isEmpty() ? ClassCode.of(type) : null;
        if (code == null || code.isBoundToProcess()) {
            return null;
        }
        ValueClass found = new ValueClass(Layout.of(type), code, constants, mayBeCopied && code.comparesContents());
        return found.isValue(code) ? found : null;
    }

    private boolean isValue(ClassCode code) {
        if (!comparesContents || layout.names().isEmpty()) {
            // With nothing to compare, it may well be a service.
            return (comparesContents || !constants.isEmpty())
                    && (code.isSelfContained() || code.resolvesToConstant())
                    && stateOf(layout.type()).allMatch(field -> isFixed(field, code));
        }
        // A class that hides what it holds is a handle on that, unless that is a value too.
        return fields().allMatch(field -> !FieldTypes.holdsSnapshot(field) || code.leavesUnchanged(field))
                && (hasGetters || fields().allMatch(field -> isValueType(field.getType())))
                && !code.storesHashCode();
    }

    /** Old classes of constants often leave {@code final} out. */
    private static boolean isFixed(Field field, ClassCode code) {
        Class<?> type = field.getType();
        boolean isFlatValue = !type.isArray()
                && isValueType(type)
                && stateOf(type).allMatch(part -> FieldTypes.isSimple(part.getType()));
        return (FieldTypes.isSimple(type) || isFlatValue)
                && !Modifier.isTransient(field.getModifiers())
                && (Modifier.isFinal(field.getModifiers())
                        || (Modifier.isPrivate(field.getModifiers()) && code.isSetOnce(field)));
    }

    private static boolean isValueType(Class<?> type) {
        return type.isArray()
                ? isValueType(type.getComponentType())
                : FieldTypes.isSimple(type)
                        || type.isRecord()
                        || (!Classes.isJdk(type)
                                && hasOnlyFinalFields(type)
                                && !type.isInterface()
                                && overridesEquals(type));
    }

    private static boolean holdsState(Class<?> enumType) {
        return Classes.supertypes(enumType).stream()
                .filter(owner -> !Classes.isJdk(owner))
                .flatMap(owner -> Members.declaredFields(owner).stream())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .anyMatch(field -> !Modifier.isFinal(field.getModifiers()) || FieldTypes.isContainer(field.getType()));
    }

    /** The instance fields, with the inherited ones but without any that an agent has added. */
    private static Stream<Field> stateOf(Class<?> type) {
        return Classes.supertypes(type).stream()
                .flatMap(owner -> Members.declaredFields(owner).stream())
                .filter(field -> !Modifier.isStatic(field.getModifiers())
                        && !(field.isSynthetic() && Modifier.isTransient(field.getModifiers())));
    }

    /** Whether its instance fields, the inherited ones too, would let it or a subclass be a value. */
    public static boolean hasOnlyFinalFields(Class<?> type) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : Members.declaredFields(owner)) {
                int modifiers = field.getModifiers();
                boolean isAgents = field.isSynthetic() && Modifier.isTransient(modifiers);
                boolean isFixed =
                        Modifier.isFinal(modifiers) && !Modifier.isTransient(modifiers) && !Classes.isJdk(owner);
                if (!Modifier.isStatic(modifiers) && !isAgents && !isFixed) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean overridesEquals(Class<?> type) {
        try {
            return !Classes.isJdk(Members.owner(Members.method(type, "equals", Object.class)));
        } catch (NoSuchMethodException e) {
            throw new LinkageError(type + " has no equals", e);
        }
    }

    /** The static fields that may hold an instance: of the class, its superclasses and the class around it. */
    private static List<Field> constantsOf(Class<?> type) {
        List<Class<?>> owners = new ArrayList<>();
        for (Class<?> owner = type; !Classes.isJdk(owner); owner = owner.getSuperclass()) {
            owners.add(owner);
        }
        Class<?> outer = type.getDeclaringClass();
        if (outer != null && !owners.contains(outer)) {
            owners.add(outer);
        }
        List<Field> constants = new ArrayList<>();
        for (Class<?> owner : owners) {
            for (Field field : Members.declaredFields(owner)) {
                int modifiers = field.getModifiers();
                if (Modifier.isStatic(modifiers)
                        && Modifier.isFinal(modifiers)
                        && (owner.isAssignableFrom(type)
                                ? field.getType().isAssignableFrom(type)
                                : field.getType() == type)
                        && Access.open(field)) {
                    constants.add(field);
                }
            }
        }
        return constants;
    }

    private boolean isPlain(Set<Class<?>> enclosing) {
        return comparesContents
                && hasGetters
                && constructor != null
                && constructor.isExact()
                && enclosing.add(layout.type())
                && fields().allMatch(field -> isPlain(field.getType(), new HashSet<>(enclosing)));
    }

    private static boolean isPlain(Class<?> type, Set<Class<?>> enclosing) {
        ValueClass nested = Modifier.isFinal(type.getModifiers()) ? of(type) : null;
        return FieldTypes.isSimple(type) || (nested != null && nested.isPlain(enclosing));
    }

    private boolean mayShow(Field constant, boolean isTrusted) {
        return isTrusted || (hasGetters && Modifier.isPublic(constant.getModifiers()));
    }

    /** A constructor may have replaced a live list by an equal copy, so only simple values may merely be equal. */
    private boolean holds(Object instance, @Nullable Object[] values) {
        for (int i = 0; i < values.length; i++) {
            Object held = layout.get(instance, i);
            Class<?> type = held == null ? Object.class : held.getClass();
            boolean isValue = FieldTypes.isSimple(type) || type.isRecord() || of(type) != null;
            if (held != values[i] && !(isValue && Objects.equals(held, values[i]))) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Object valueOf(Field constant) {
        try {
            return Access.get(constant, layout.type());
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new RefusedException("reading " + constant + " failed: " + e, e, false);
        }
    }

    private Stream<Field> fields() {
        return IntStream.range(0, layout.names().size()).mapToObj(layout::field);
    }
}
