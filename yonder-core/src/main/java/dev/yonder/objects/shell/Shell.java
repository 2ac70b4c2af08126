package dev.yonder.objects.shell;

import dev.yonder.api.RefusedException;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * A generated subclass that is to a class what {@link java.lang.reflect.Proxy} is to an interface.
 *
 * <p>Its public methods go to an {@link InvocationHandler}, with null for no arguments, and what the handler throws
 * passes unwrapped. Its protected and package-private methods throw {@link RefusedException}. No constructor runs.
 */
public final class Shell {
    /** Holds a {@code Shell} or the text of a refusal: an exception's stack trace would keep other classes alive. */
    private static final ClassValue<Map<List<Class<?>>, Object>> OUTCOMES = new ClassValue<>() {
        @Override
        protected Map<List<Class<?>>, Object> computeValue(Class<?> anchor) {
            return new ConcurrentHashMap<>();
        }
    };

    /** A marker interface would not do: a plugin's loader need not see this library. */
    private static final ClassValue<Optional<Field>> HANDLER_FIELDS = new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
            try {
                Field field = type.getDeclaredField(ShellWriter.HANDLER);
                return field.trySetAccessible() ? Optional.of(field) : Optional.empty();
            } catch (NoSuchFieldException notAShell) {
                return Optional.empty();
            }
        }
    };

    private final ObjectInstantiator<?> instantiator;
    private final Field handlerField;
    private final List<Carried> carried;

    private Shell(Class<?> generated, List<Carried> carried) {
        this.instantiator = new StdInstantiatorStrategy().newInstantiatorOf(generated);
        this.handlerField = HANDLER_FIELDS.get(generated).orElseThrow();
        this.carried = carried;
    }

    /**
     * Returns the shell that extends {@code type} and implements {@code extraInterfaces}. The outcome is cached for as
     * long as the youngest of their class loaders lives.
     *
     * @throws RefusedException if there can be no such subclass, or some code could use its empty fields
     */
    public static Shell of(Class<?> type, List<Class<?>> extraInterfaces) {
        List<Class<?>> parents = new ArrayList<>(extraInterfaces);
        parents.add(0, type);
        Map<List<Class<?>>, Object> outcomes = OUTCOMES.get(Home.youngest(parents));
        Object outcome = outcomes.get(parents);
        if (outcome == null) {
            // Not under a lock: building runs the class's static initializer, which may come back here.
            outcomes.putIfAbsent(parents, buildOrRefuse(type, extraInterfaces));
            outcome = outcomes.get(parents);
        }
        if (outcome instanceof Shell shell) {
            return shell;
        }
        throw new RefusedException("Cannot make a proxy of " + type.getTypeName() + ": " + outcome
                + ". Declare an interface in its place, copy it with @ByValue or an adapter, or use the dynamic API.");
    }

    private static Object buildOrRefuse(Class<?> type, List<Class<?>> extraInterfaces) {
        try {
            requireExtensible(type);
            Lineage lineage = new Lineage(type, extraInterfaces);
            Home home = new Home(lineage);
            ClassFiles files = new ClassFiles(lineage);
            Overrides overrides = new Overrides(lineage, home, files);
            List<Carried> carried = new Audit(lineage, overrides, files).fieldsToCarry();
            return new Shell(ShellWriter.define(lineage, overrides, home), carried);
        } catch (Unfit unfit) {
            return unfit.reason();
        } catch (LinkageError | ReflectiveOperationException e) {
            return "the JVM cannot link a subclass of it (" + e + ")";
        }
    }

    private static void requireExtensible(Class<?> type) {
        if (Enum.class.isAssignableFrom(type)) {
            throw new Unfit("it is an enum");
        } else if (Record.class.isAssignableFrom(type)) {
            throw new Unfit("it is a record");
        } else if (type.isSealed()) {
            throw new Unfit("it is sealed");
        } else if (Modifier.isFinal(type.getModifiers())) {
            throw new Unfit("it is final");
        }
    }

    /** Returns what must be fetched from the original to fill an instance; usually nothing. */
    public List<Carried> carried() {
        return carried;
    }

    /** Creates an instance; {@code carriedValues} are the original's, in the order of {@link #carried()}. */
    public Object instantiate(InvocationHandler handler, List<@Nullable Object> carriedValues) {
        if (carriedValues.size() != carried.size()) {
            throw new IllegalArgumentException("Got " + carriedValues.size() + " values for " + carried);
        }
        Object instance = instantiator.newInstance();
        try {
            handlerField.set(instance, handler);
            for (int i = 0; i < carried.size(); i++) {
                carried.get(i).field().set(instance, carriedValues.get(i));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        VarHandle.releaseFence(); // what the end of a constructor does for final fields
        return instance;
    }

    /** Returns the handler of a shell's instance, or null for any other object. */
    public static @Nullable InvocationHandler handlerOf(Object candidate) {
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
}
