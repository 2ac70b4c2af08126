package dev.yonder.objects.subclass;

import dev.yonder.objects.blank.Blanks;
import dev.yonder.objects.jdk.CheckedClasses;
import dev.yonder.objects.types.Members;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.instantiator.basic.ConstructorInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** A class that {@link SubclassWriter} has written. Neither it nor its superclass is initialized before its first instance. */
final class GeneratedClass {
    /** A marker interface would not do: a plugin's loader need not see this library. */
    private static final ClassValue<Optional<Field>> HANDLER_FIELDS = new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
            try {
                Field field = type.getDeclaredField(SubclassWriter.HANDLER);
                return field.trySetAccessible() ? Optional.of(field) : Optional.empty();
            } catch (NoSuchFieldException notAProxy) {
                return Optional.empty();
            }
        }
    };

    private final Class<?> generated;
    private final Method[] methods;
    private final List<Field> carried;
    private final boolean isWoven;
    private final @Nullable EmptyFields emptyFields;
    private volatile @Nullable Ready ready;

    private record Ready(
            ObjectInstantiator<?> instantiator,
            @Nullable Field alarm,
            @Nullable Blanks blanks) {}

    /** With {@code isWoven}, the agent redirects what the class does not override. */
    GeneratedClass(
            Supertypes supertypes, Overrides overrides, ProxyPackage proxyPackage, List<Field> carried, boolean isWoven)
            throws IllegalAccessException {
        this.carried = carried;
        this.isWoven = isWoven;
        this.emptyFields = countFields(supertypes) > carried.size() ? new EmptyFields(supertypes.type) : null;
        SubclassWriter writer = new SubclassWriter(proxyPackage, /* forwardsAll= */ isWoven);
        this.generated = proxyPackage.define(writer.write(supertypes, overrides, emptyFields != null));
        this.methods = writer.methods();
    }

    Object instantiate(InvocationHandler handler, List<@Nullable Object> copiedValues)
            throws ReflectiveOperationException {
        Ready known = ready;
        if (known == null) {
            // Not under a lock: this runs the superclass's static initializer, which may come back here.
            known = initialize();
            ready = known;
        }
        Object instance = known.instantiator.newInstance();
        HANDLER_FIELDS.get(generated).orElseThrow().set(instance, handler);
        if (known.alarm != null) {
            known.alarm.set(instance, emptyFields);
        }
        for (int i = 0; i < carried.size(); i++) {
            carried.get(i).set(instance, copiedValues.get(i));
        }
        if (known.blanks != null) {
            known.blanks.adopt(instance);
        }
        CheckedClasses.prepare(instance);
        VarHandle.releaseFence(); // what the end of a constructor does for final fields
        return instance;
    }

    static @Nullable InvocationHandler handlerOf(Object candidate) {
        Class<?> type = candidate.getClass();
        if (!type.isSynthetic() || type.isHidden()) {
            return null;
        }
        Field field = HANDLER_FIELDS.get(type).orElse(null);
        try {
            return field == null ? null : (InvocationHandler) field.get(candidate);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private Ready initialize() throws ReflectiveOperationException {
        field(SubclassWriter.METHODS).set(null, methods);
        field(SubclassWriter.REFUSER).set(null, new SubclassWriter.Refuser());
        Class<?> superclass = generated.getSuperclass();
        return new Ready(
                superclass == Object.class
                        ? new ConstructorInstantiator<>(generated)
                        : new StdInstantiatorStrategy().newInstantiatorOf(generated),
                emptyFields == null ? null : field(EmptyFields.FIELD),
                isWoven ? Blanks.ofSubclass(superclass, GeneratedClass::handlerOf) : null);
    }

    private Field field(String name) throws NoSuchFieldException {
        Field field = generated.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static int countFields(Supertypes supertypes) {
        int count = 0;
        for (Class<?> c : supertypes.classes) {
            for (Field field : Members.declaredFields(c)) {
                count += Modifier.isStatic(field.getModifiers()) ? 0 : 1;
            }
        }
        return count;
    }
}
