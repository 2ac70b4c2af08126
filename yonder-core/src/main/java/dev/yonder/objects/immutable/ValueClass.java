package dev.yonder.objects.immutable;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Layout;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.values.JdkValues;
import dev.yonder.wire.value.NdArray;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.Buffer;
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

    /** These have a lifecycle or a way of crossing of their own, whatever their fields are. */
    private static final List<Class<?>> NEVER = List.of(AutoCloseable.class, Collection.class, Map.class);

    private final Layout layout;
    private final boolean comparesContents;
    private final boolean hasGetters;
    private final @Nullable MatchingConstructor constructor;
    private final List<Field> constants;
    private volatile @Nullable Boolean isPlain;

    private ValueClass(Layout layout, ClassCode code, List<Field> constants) {
        this.layout = layout;
        this.constants = constants;
        this.comparesContents = code.comparesContents();
        this.hasGetters = fields().allMatch(field -> Modifier.isPublic(field.getModifiers()) || code.hasGetter(field));
        this.constructor = MatchingConstructor.of(layout, code);
    }

    /** Returns null for any other class. This does not initialize it. */
    public static @Nullable ValueClass of(Class<?> type) {
        // A value kept on a class of the JDK would keep this library loaded for good.
        return type.isHidden() || Classes.isJdk(type) ? null : KNOWN.get(type).orElse(null);
    }

    /** Whether the constants of an enum hold something that can change, as one that is a service does. */
    public static boolean holdsState(Class<?> enumType) {
        return Members.declaredFields(enumType).stream()
                .filter(field -> !field.isSynthetic() && !field.isEnumConstant())
                .anyMatch(field -> !Modifier.isFinal(field.getModifiers())
                        || (!Modifier.isStatic(field.getModifiers()) && isContainer(field.getType())));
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
                || NEVER.stream().anyMatch(other -> other.isAssignableFrom(type))
                || !hasOnlyFinalFields(type)) {
            return null;
        }
        List<Field> constants = constantsOf(type);
        ClassCode code = constants.isEmpty() && !overridesEquals(type) ? null : ClassCode.of(type);
        if (code == null || code.isBoundToProcess()) {
            return null;
        }
        ValueClass found = new ValueClass(Layout.of(type), code, constants);
        return found.isValue(code) ? found : null;
    }

    private boolean isValue(ClassCode code) {
        if (!comparesContents || layout.names().isEmpty()) {
            // With nothing to compare, it may well be a service.
            return code.isInert()
                    && fields().allMatch(field -> isSimple(field.getType()))
                    && (comparesContents || !constants.isEmpty());
        }
        return fields().allMatch(field -> !crossesAsSnapshot(field.getType()) || code.leavesUnchanged(field))
                && (isTransparent() || fields().noneMatch(field -> isMutableInternal(field.getType())));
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

    private static List<Field> constantsOf(Class<?> type) {
        List<Field> constants = new ArrayList<>();
        for (Class<?> owner = type; !Classes.isJdk(owner); owner = owner.getSuperclass()) {
            for (Field field : Members.declaredFields(owner)) {
                int modifiers = field.getModifiers();
                if (Modifier.isStatic(modifiers)
                        && Modifier.isFinal(modifiers)
                        && field.getType().isAssignableFrom(type)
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
        return isSimple(type) || (nested != null && nested.isPlain(enclosing));
    }

    /** Whether it is a number, a text or the like, which always crosses and never changes. */
    private static boolean isSimple(Class<?> type) {
        return Classes.unboxed(type).isPrimitive()
                || type == String.class
                || type == BigInteger.class
                || type.isEnum()
                || (JdkValues.of(type) != null && !crossesAsSnapshot(type));
    }

    /** A method that wrote to one of these would change the copy alone. */
    private static boolean crossesAsSnapshot(Class<?> type) {
        return type.isArray()
                || Buffer.class.isAssignableFrom(type)
                || type == NdArray.class
                || JdkValues.isMutableKind(type.getName());
    }

    /** A class that hides such an object is a handle on it, and its methods are best run beside it. */
    private static boolean isMutableInternal(Class<?> type) {
        return !Classes.isJdk(type) && !type.isArray() && !type.isEnum() && !hasOnlyFinalFields(type);
    }

    private static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || type.getName().startsWith("java.util.concurrent.");
    }

    private boolean mayShow(Field constant, boolean isTrusted) {
        return isTrusted || (hasGetters && Modifier.isPublic(constant.getModifiers()));
    }

    /** A constructor may have replaced a live list by an equal copy, so only simple values may merely be equal. */
    private boolean holds(Object instance, @Nullable Object[] values) {
        for (int i = 0; i < values.length; i++) {
            Object held = layout.get(instance, i);
            Class<?> type = held == null ? Object.class : held.getClass();
            boolean isValue = isSimple(type) || type.isRecord() || of(type) != null;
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
