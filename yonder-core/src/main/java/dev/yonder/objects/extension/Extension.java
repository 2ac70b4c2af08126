package dev.yonder.objects.extension;

import static java.util.stream.Collectors.joining;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Inheritance;
import dev.yonder.objects.types.Members;
import dev.yonder.objects.types.Operation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A generated subclass whose overrides are a peer's. Unlike a proxy, its instance is a real object: the superclass's
 * constructor runs, and the methods that are not overridden work on its own fields.
 */
public final class Extension {
    private static final AtomicInteger COUNT = new AtomicInteger();

    public final Inheritance parents;

    /** The methods that the peer implements, by the index that {@link Overrides} is given. */
    public final List<Operation> overridden;

    private final Class<?> type;
    private final MethodHandles.Lookup inside;
    private final VarHandle handler;
    private final Map<Member, MethodHandle> handles = new ConcurrentHashMap<>();

    /** Runs an override. It may throw whatever the peer's method does. */
    public interface Overrides {
        @Nullable
        Object call(Object instance, int index, @Nullable Object[] arguments);
    }

    private record Handler(Object owner, Overrides overrides)
            implements IntFunction<BiFunction<Object, @Nullable Object[], @Nullable Object>> {
        @Override
        public BiFunction<Object, @Nullable Object[], @Nullable Object> apply(int index) {
            return (instance, arguments) -> overrides.call(instance, index, arguments);
        }
    }

    /** @throws RefusedException if javac would refuse such a class too */
    public Extension(String simpleName, List<Class<?>> supertypes, Predicate<Operation> isImplemented)
            throws ReflectiveOperationException {
        requireExtensible(supertypes);
        this.parents = new Inheritance(supertypes);
        List<Inheritance.Inherited> overrides = overrides(simpleName, parents, isImplemented);
        this.overridden =
                overrides.stream().map(Inheritance.Inherited::operation).toList();
        String name = "yonder.extension" + COUNT.incrementAndGet() + "." + simpleName;
        Loader loader = new Loader(supertypes);
        this.type = loader.define(name, ExtensionWriter.write(name, parents, overrides));
        Extension.class.getModule().addReads(type.getModule());
        this.inside = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
        this.handler = inside.findVarHandle(type, ExtensionWriter.HANDLER, IntFunction.class);
        loader.extension = this;
    }

    /** The extension of which {@code object} is an instance, if any. */
    public static @Nullable Extension of(Object object) {
        return object.getClass().getClassLoader() instanceof Loader loader ? loader.extension : null;
    }

    /** The {@code owner} that an instance was constructed with; null for any other object. */
    public static @Nullable Object ownerOf(Object object) {
        Extension extension = of(object);
        return extension != null && extension.handler.get(object) instanceof Handler found ? found.owner : null;
    }

    /** Runs one of the superclass's constructors. */
    public Object construct(Operation constructor, @Nullable Object[] arguments, Object owner, Overrides overrides)
            throws ReflectiveOperationException {
        MethodHandle handle = inside.findConstructor(type, ExtensionWriter.constructorType(constructor.executable()));
        return Access.call(handle, prepend(new Handler(owner, overrides), arguments));
    }

    /** Does what {@code super.method(arguments)} would inside the class. */
    public @Nullable Object callInherited(Object instance, Operation operation, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        Method method = operation.method();
        if (Modifier.isAbstract(method.getModifiers())) {
            throw new RefusedException(
                    operation + " is abstract in " + Members.owner(method).getName());
        }
        MethodHandle handle = handles.get(method);
        if (handle == null) {
            handle = link(method).asFixedArity();
            handles.put(method, handle);
        }
        return Access.call(handle, prepend(instance, arguments));
    }

    public @Nullable Object get(Object instance, Field field) throws ReflectiveOperationException {
        return isStatic(field)
                ? Access.call(inside.findStaticGetter(parents.superclass(), field.getName(), field.getType()))
                : Access.call(inside.findGetter(parents.superclass(), field.getName(), field.getType()), instance);
    }

    public void set(Object instance, Field field, @Nullable Object value) throws ReflectiveOperationException {
        MethodHandle setter = isStatic(field)
                ? ignoringInstance(inside.findStaticSetter(parents.superclass(), field.getName(), field.getType()))
                : inside.findSetter(parents.superclass(), field.getName(), field.getType());
        Access.call(setter, instance, value);
    }

    private MethodHandle link(Method method) throws ReflectiveOperationException {
        MethodType signature = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        if (isStatic(method)) {
            return ignoringInstance(inside.findStatic(parents.superclass(), method.getName(), signature));
        }
        Class<?> declarer = Members.owner(method);
        Class<?> parent = declarer.isAssignableFrom(parents.superclass())
                ? parents.superclass()
                : parents.interfaces().stream()
                        .filter(declarer::isAssignableFrom)
                        .findFirst()
                        .orElseThrow();
        return inside.findSpecial(parent, method.getName(), signature, type);
    }

    private static MethodHandle ignoringInstance(MethodHandle handle) {
        return MethodHandles.dropArguments(handle.asFixedArity(), 0, Object.class);
    }

    private static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }

    private static @Nullable Object[] prepend(Object first, @Nullable Object[] rest) {
        List<@Nullable Object> all = new ArrayList<>(Arrays.asList(rest));
        all.add(0, first);
        return all.toArray();
    }

    private static void requireExtensible(List<Class<?>> supertypes) {
        for (Class<?> parent : supertypes) {
            int modifiers = parent.getModifiers();
            if (Modifier.isFinal(modifiers) || parent.isSealed() || parent.isEnum()) {
                throw new RefusedException(parent.getName() + " is final or sealed, and so cannot be extended");
            }
            if (!Modifier.isPublic(modifiers) && !Modifier.isProtected(modifiers)) {
                throw new RefusedException(parent.getName() + " is not public, and so cannot be extended");
            }
        }
        List<Class<?>> classes =
                supertypes.stream().filter(parent -> !parent.isInterface()).toList();
        if (classes.size() > 1) {
            throw new RefusedException("a class can extend only one of "
                    + classes.get(0).getName() + " and " + classes.get(1).getName());
        }
    }

    private static List<Inheritance.Inherited> overrides(
            String name, Inheritance parents, Predicate<Operation> isImplemented) {
        if (parents.constructors().isEmpty()) {
            throw new RefusedException(parents.superclass().getName() + " has no public or protected constructor");
        }
        List<Inheritance.Inherited> overrides = new ArrayList<>();
        List<Operation> missing = new ArrayList<>();
        for (Inheritance.Inherited method : parents.methods()) {
            Operation operation = method.operation();
            int modifiers = operation.method().getModifiers();
            if (Modifier.isStatic(modifiers) || !isImplemented.test(operation)) {
                if (Modifier.isAbstract(modifiers)) {
                    missing.add(operation);
                }
            } else if (Modifier.isFinal(modifiers)) {
                throw new RefusedException(
                        name + " cannot override the final method " + operation + "; rename its own");
            } else {
                overrides.add(method);
            }
        }
        if (!missing.isEmpty()) {
            throw new RefusedException(name + " must implement, with as many parameters: "
                    + missing.stream().map(Operation::toString).sorted().collect(joining("; ")));
        }
        return overrides;
    }

    /** Holds one extension's class, which is unloaded with it. */
    private static final class Loader extends ClassLoader {
        private final List<Class<?>> supertypes;
        private volatile @Nullable Extension extension;

        Loader(List<Class<?>> supertypes) {
            super(ClassLoader.getPlatformClassLoader());
            this.supertypes = supertypes;
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            for (Class<?> parent : supertypes) {
                Class<?> found = Classes.load(name, parent.getClassLoader());
                if (found != null) {
                    return found;
                }
            }
            throw new ClassNotFoundException(name);
        }
    }
}
