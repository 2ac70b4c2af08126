package dev.yonder.objects.thrown;

import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one exception class, beyond what {@link Throwable} itself holds. */
final class ThrowableLayout {
    private static final ClassValue<ThrowableLayout> LAYOUTS = new ClassValue<>() {
        @Override
        protected ThrowableLayout computeValue(Class<?> type) {
            return new ThrowableLayout(type, type == Throwable.class ? null : of(type.getSuperclass()));
        }
    };

    final Class<?> type;

    /** Those of the superclass come first. */
    final List<ThrowableField> properties = new ArrayList<>();

    /** The nearest class with fields that only its constructors can set. */
    final Class<?> constructed;

    /** A field that nothing reveals, if there is one; then it cannot cross. */
    final @Nullable String unreadableField;

    private final @Nullable MethodHandle inheritedMessage;
    private volatile @Nullable Instantiators instantiators;

    private ThrowableLayout(Class<?> type, @Nullable ThrowableLayout parent) {
        this.type = type;
        if (parent == null) {
            constructed = type;
            unreadableField = null;
            inheritedMessage = null;
            return;
        }
        properties.addAll(parent.properties);
        List<Field> hidden = new ArrayList<>();
        for (Field field : stateOf(type)) {
            if (Access.open(field)) {
                properties.add(new ThrowableField.OfField(freeKey(field.getName()), field));
            } else {
                hidden.add(field);
            }
        }
        constructed = hidden.isEmpty() ? parent.constructed : type;
        List<Method> getters = hidden.isEmpty() ? List.of() : Getters.of(type, hidden);
        for (Method getter : getters) {
            properties.add(
                    new ThrowableField.OfGetter(freeKey(Getters.property(getter)), getter, Getters.setterFor(getter)));
        }
        unreadableField = parent.unreadableField != null || hidden.isEmpty()
                ? parent.unreadableField
                : Getters.unrevealed(hidden, getters);
        inheritedMessage = parent.inheritedMessage != null ? parent.inheritedMessage : messageBeneath(type);
    }

    static ThrowableLayout of(Class<?> type) {
        return LAYOUTS.get(type);
    }

    /** Returns the message without what overrides of {@code getMessage} add, as far as they can be bypassed. */
    @Nullable
    String detail(Throwable thrown) throws ReflectiveOperationException {
        if (inheritedMessage == null) {
            return thrown.getMessage();
        }
        try {
            return (String) inheritedMessage.invoke(thrown);
        } catch (Throwable e) {
            throw new ReflectiveOperationException(e);
        }
    }

    /** Returns true if an instance is right whatever the exceptions around it turn out to be. */
    boolean isPlain() throws NoSuchMethodException {
        return properties.isEmpty()
                && Members.owner(Members.method(type, "getMessage")) == Throwable.class
                && Members.owner(Members.method(type, "getCause")) == Throwable.class;
    }

    Instantiators instantiators() throws ReflectiveOperationException {
        Instantiators known = instantiators;
        if (known == null) {
            known = new Instantiators(this);
            instantiators = known;
        }
        return known;
    }

    private static List<Field> stateOf(Class<?> type) {
        List<Field> state = new ArrayList<>();
        // NullPointerException's fields only cache its message.
        if (type != NullPointerException.class) {
            for (Field field : Members.declaredFields(type)) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    state.add(field);
                }
            }
        }
        return state;
    }

    private String freeKey(String name) {
        for (ThrowableField property : properties) {
            if (property.key().equals(name)) {
                return freeKey(name + "'");
            }
        }
        return name;
    }

    /** Returns {@code super.getMessage()} as {@code type} would call it, if it overrides that and is open to us. */
    private static @Nullable MethodHandle messageBeneath(Class<?> type) {
        try {
            if (Members.owner(Members.method(type, "getMessage")) != type) {
                return null;
            }
            ThrowableLayout.class.getModule().addReads(type.getModule());
            return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                    .findSpecial(type.getSuperclass(), "getMessage", MethodType.methodType(String.class), type);
        } catch (ReflectiveOperationException closed) {
            return null;
        }
    }
}
