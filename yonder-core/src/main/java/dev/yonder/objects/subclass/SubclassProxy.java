package dev.yonder.objects.subclass;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.instantiator.basic.ConstructorInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * The generated class of a proxy. Unlike one of {@link Proxy}, it may extend a class, may throw any checked exception,
 * and works although some of its methods name a missing class.
 *
 * <p>Its public methods go to an {@link InvocationHandler}, with null for no arguments, and what the handler throws
 * passes unwrapped. Its protected and package-private methods throw {@link RefusedException}. No constructor of the
 * superclass runs.
 */
public final class SubclassProxy {
    /** Holds a {@code SubclassProxy} or the text of a refusal: an exception's stack trace would keep other classes alive. */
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
                Field field = type.getDeclaredField(SubclassWriter.HANDLER);
                return field.trySetAccessible() ? Optional.of(field) : Optional.empty();
            } catch (NoSuchFieldException notAProxy) {
                return Optional.empty();
            }
        }
    };

    private final Supertypes supertypes;

    /** Null if the JDK makes the proxies, as only it can for interfaces whose module is closed to us. */
    private final @Nullable Class<?> generated;

    private final @Nullable ObjectInstantiator<?> instantiator;
    private final List<CopiedField> carried;

    private SubclassProxy(Supertypes supertypes, @Nullable Class<?> generated, List<CopiedField> carried) {
        this.supertypes = supertypes;
        this.generated = generated;
        this.instantiator = generated == null
                ? null
                : supertypes.isOfInterfaces()
                        ? new ConstructorInstantiator<>(generated)
                        : new StdInstantiatorStrategy().newInstantiatorOf(generated);
        this.carried = carried;
    }

    /** Returns the proxy class of a class or an interface. */
    public static SubclassProxy of(Class<?> type) {
        return type.isInterface() ? of(Object.class, List.of(type)) : of(type, List.of());
    }

    /**
     * Returns the class that extends {@code type} and implements {@code extraInterfaces}. The outcome is cached for as
     * long as the youngest of their class loaders lives.
     *
     * @throws RefusedException if there can be no such subclass, or some code could use its empty fields
     */
    public static SubclassProxy of(Class<?> type, List<Class<?>> extraInterfaces) {
        List<Class<?>> parents = new ArrayList<>(extraInterfaces);
        parents.add(0, type);
        Class<?> anchor = ProxyPackage.youngest(parents);
        // A value kept on a class of the JDK would keep this library loaded for good.
        Map<List<Class<?>>, Object> outcomes = OUTCOMES.get(Classes.isJdk(anchor) ? SubclassProxy.class : anchor);
        Object outcome = outcomes.get(parents);
        if (outcome == null) {
            // Not under a lock: building runs the class's static initializer, which may come back here.
            outcomes.putIfAbsent(parents, buildOrRefuse(type, extraInterfaces));
            outcome = outcomes.get(parents);
        }
        if (outcome instanceof SubclassProxy subclass) {
            return subclass;
        }
        if (type == Object.class || Members.isMissing(type)) {
            Object named = type == Object.class ? extraInterfaces : type.getTypeName();
            throw new RefusedException("Cannot make a proxy of " + named + ": " + outcome);
        }
        throw new RefusedException("Cannot make a proxy of " + type.getTypeName() + ": " + outcome
                + ". Declare an interface in its place, copy it with @ByValue or an adapter, or use the dynamic API.");
    }

    private static Object buildOrRefuse(Class<?> type, List<Class<?>> extraInterfaces) {
        try {
            requireExtensible(type);
            Supertypes supertypes = new Supertypes(type, extraInterfaces);
            if (supertypes.isOfInterfaces()) {
                return ofInterfaces(supertypes);
            }
            ProxyPackage proxyPackage = new ProxyPackage(supertypes);
            ClassFiles files = new ClassFiles(supertypes);
            Overrides overrides = new Overrides(supertypes, proxyPackage, files);
            List<CopiedField> carried = new FieldAudit(supertypes, overrides, files).fieldsToCopy();
            return new SubclassProxy(supertypes, SubclassWriter.define(supertypes, overrides, proxyPackage), carried);
        } catch (CannotSubclassException refusal) {
            return refusal.reason();
        } catch (LinkageError | ReflectiveOperationException e) {
            return "the JVM cannot link a subclass of it (" + e + ")";
        }
    }

    private static SubclassProxy ofInterfaces(Supertypes supertypes) throws ReflectiveOperationException {
        if (supertypes.interfaces.size() > 1) {
            InterfaceProxies.requireCompatible(supertypes.interfaces);
        }
        try {
            ProxyPackage proxyPackage = new ProxyPackage(supertypes);
            Overrides overrides = new Overrides(supertypes, proxyPackage, new ClassFiles(supertypes));
            for (Overrides.Entry entry : overrides.entries()) {
                Class<?> result = entry.inherited().getReturnType();
                if (result.getModule().isNamed() && !proxyPackage.canName(result)) {
                    throw new CannotSubclassException(result.getName() + " is not exported");
                }
            }
            return new SubclassProxy(supertypes, SubclassWriter.define(supertypes, overrides, proxyPackage), List.of());
        } catch (CannotSubclassException closed) {
            SubclassProxy subclass = new SubclassProxy(supertypes, null, List.of());
            try {
                subclass.instantiate((proxy, method, arguments) -> null, List.of());
            } catch (IllegalArgumentException | LinkageError e) {
                throw new CannotSubclassException(closed.reason() + ", and the JDK cannot make one either (" + e + ")");
            }
            return subclass;
        }
    }

    private static void requireExtensible(Class<?> type) {
        if (Members.isMissing(type)) {
            throw new CannotSubclassException("it cannot be loaded; add it to the class path");
        } else if (Enum.class.isAssignableFrom(type)) {
            throw new CannotSubclassException("it is an enum");
        } else if (Record.class.isAssignableFrom(type)) {
            throw new CannotSubclassException("it is a record");
        } else if (type.isSealed()) {
            throw new CannotSubclassException("it is sealed");
        } else if (Modifier.isFinal(type.getModifiers())) {
            throw new CannotSubclassException("it is final");
        }
    }

    /** Returns what must be fetched from the original to fill an instance; usually nothing. */
    public List<CopiedField> carried() {
        return carried;
    }

    /** Creates an instance; {@code copiedValues} are the original's, in the order of {@link #carried()}. */
    public Object instantiate(InvocationHandler handler, List<@Nullable Object> copiedValues) {
        if (copiedValues.size() != carried.size()) {
            throw new IllegalArgumentException("Got " + copiedValues.size() + " values for " + carried);
        }
        if (generated == null || instantiator == null) {
            ClassLoader loader = ProxyPackage.youngest(supertypes.interfaces).getClassLoader();
            return Proxy.newProxyInstance(loader, supertypes.interfaces.toArray(new Class<?>[0]), handler);
        }
        Object instance = instantiator.newInstance();
        try {
            HANDLER_FIELDS.get(generated).orElseThrow().set(instance, handler);
            for (int i = 0; i < carried.size(); i++) {
                carried.get(i).field().set(instance, copiedValues.get(i));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        VarHandle.releaseFence(); // what the end of a constructor does for final fields
        return instance;
    }

    /** Returns the handler of an instance of a generated class, or null for any other object. */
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
