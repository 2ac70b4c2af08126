package dev.yonder.objects.types;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a peer may name. They are those reachable from the signatures in use; the records, enums and
 * exceptions of those classes' packages and of the JDK; and what the builder allows. Signatures are only followed when
 * somebody asks, which most programs never do. A trusted peer may name any class.
 */
public final class KnownTypes {
    private final Set<String> allowedPackages;

    /** Says which further classes are copied, if any are. */
    private final @Nullable Predicate<Class<?>> byValue;

    private final boolean trustsPeers;
    private final @Nullable ClassLoader defaultLoader;

    @GuardedBy("this")
    private final Map<String, Class<?>> byName = new HashMap<>();

    /** Classes that a peer may name. They make no further methods reachable, since a peer can cause a class to be added. */
    @GuardedBy("this")
    private final Map<String, Class<?>> nameable = new HashMap<>();

    @GuardedBy("this")
    private final Map<String, Class<?>> knownByTrust = new HashMap<>();

    @GuardedBy("this")
    private final Map<String, ClassLoader> apiPackages = new LinkedHashMap<>();

    @GuardedBy("this")
    private final Set<Class<?>> inUse = new HashSet<>();

    @GuardedBy("this")
    private final Queue<Class<?>> unexplored = new ArrayDeque<>();

    private volatile int version;

    public KnownTypes(
            Collection<Class<?>> allowed,
            Set<String> allowedPackages,
            @Nullable Predicate<Class<?>> byValue,
            boolean trustsPeers,
            @Nullable ClassLoader defaultLoader) {
        this.byValue = byValue;
        this.trustsPeers = trustsPeers;
        this.allowedPackages = allowedPackages;
        this.defaultLoader = defaultLoader;
        allowed.forEach(this::add);
    }

    /** Notes that calls are made on {@code type}, so that the classes in its signatures are known. */
    public synchronized void use(JavaType type) {
        type.classes().forEach(this::add);
        explore(type.raw());
    }

    /** Makes a class known. The JDK's are not followed, since nearly all of it can be reached from any. */
    public synchronized void add(Class<?> type) {
        // A peer never sees a suspend function's continuation, whose members lead into the coroutine's machinery.
        boolean isNamed = !type.isPrimitive() && !type.getName().equals(KotlinTypes.CONTINUATION);
        if (isNamed && !Members.isMissing(type) && byName.putIfAbsent(type.getName(), type) == null) {
            version++;
            if (!Classes.isJdk(type)) {
                apiPackages.putIfAbsent(type.getPackageName(), type.getClassLoader());
                explore(type);
            }
        }
    }

    /** Lets a class of which this end sends an instance come back, and nothing else with it. */
    public synchronized void addSent(Class<?> type) {
        nameable.putIfAbsent(type.getName(), type);
    }

    /** Changes whenever {@link #contains} may answer differently. */
    public int version() {
        return version;
    }

    /** Whether objects show this type where {@code Object} is declared. */
    public synchronized boolean contains(Class<?> type) {
        exploreAll();
        return byName.get(type.getName()) == type;
    }

    /** Returns the class of that name if the peer may name it. No class is initialized. */
    public synchronized @Nullable Class<?> find(String name) {
        if (!trustsPeers) {
            return findWithoutTrust(name);
        }
        exploreAll();
        Class<?> known = byName.getOrDefault(name, nameable.get(name));
        return known != null ? known : knownByTrust.computeIfAbsent(name, this::loadAnywhere);
    }

    /** Like {@link #find}, for a name that may stem from any peer. */
    public synchronized @Nullable Class<?> findWithoutTrust(String name) {
        exploreAll();
        Class<?> known = byName.getOrDefault(name, nameable.get(name));
        if (known != null) {
            return known;
        }
        Class<?> type = loadFromKnownPackage(name);
        if (type != null && (type.isRecord() || type.isEnum() || Throwable.class.isAssignableFrom(type))) {
            nameable.put(name, type);
            return type;
        }
        type = byValue == null ? null : peek(name);
        if (type != null && Objects.requireNonNull(byValue).test(type)) {
            nameable.put(name, type);
            return type;
        }
        return null;
    }

    /** The known classes that extend {@code type}. */
    public synchronized List<Class<?>> subtypesOf(Class<?> type) {
        exploreAll();
        return byName.values().stream().filter(type::isAssignableFrom).toList();
    }

    /** Whether a class is in the package of one that a signature names. */
    public synchronized boolean isInApiPackage(Class<?> type) {
        exploreAll();
        return apiPackages.containsKey(type.getPackageName());
    }

    /**
     * Returns the class of that name if a peer may have it built as an immutable value although no signature names it.
     * It must be a public subtype of {@code declared} in a package of the API, and so must the types of its fields.
     */
    public @Nullable Class<?> findValueClass(String name, Class<?> declared) {
        if (KotlinTypes.isValue(name)) {
            return peek(name);
        }
        Class<?> type = Classes.isWide(declared) ? null : peek(name);
        if (type == null || !declared.isAssignableFrom(type) || !isPartOfApi(type)) {
            return null;
        }
        boolean takesKnownTypes = Classes.supertypes(type).stream()
                .flatMap(owner -> Members.declaredFields(owner).stream())
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                .flatMap(field -> JavaType.of(Members.typeOf(field)).classes().stream())
                .allMatch(part -> Classes.isJdk(part) || isPartOfApi(part));
        return takesKnownTypes ? type : null;
    }

    /** Loads any class that the program's code could name. It is not initialized, and does not become known. */
    public @Nullable Class<?> peek(String name) {
        return loadFromAny(name, usualLoaders());
    }

    private boolean isPartOfApi(Class<?> type) {
        return contains(type) || (Modifier.isPublic(type.getModifiers()) && isInApiPackage(type));
    }

    /**
     * Returns the exception class of that name, known or not, as the code that may catch it would find it. A class is
     * loaded without being initialized, so no code of any other kind of class is run.
     */
    public @Nullable Class<?> findException(String name) {
        Class<?> type = find(name);
        if (type == null) {
            type = loadAnywhere(name);
        }
        return type != null && Throwable.class.isAssignableFrom(type) ? type : null;
    }

    private @Nullable Class<?> loadAnywhere(String name) {
        Class<?> type = peek(name);
        if (type == null) {
            // A plugin may call through the JDK's interfaces alone, with no context loader of its own.
            type = loadFromAny(
                    name,
                    StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                            .walk(frames -> frames.map(
                                            frame -> frame.getDeclaringClass().getClassLoader())
                                    .distinct()
                                    .toList()));
        }
        return type;
    }

    private synchronized Set<@Nullable ClassLoader> usualLoaders() {
        Set<@Nullable ClassLoader> loaders = new LinkedHashSet<>(apiPackages.values());
        loaders.add(defaultLoader);
        loaders.add(Thread.currentThread().getContextClassLoader());
        return loaders;
    }

    private static @Nullable Class<?> loadFromAny(String name, Collection<@Nullable ClassLoader> loaders) {
        for (ClassLoader loader : loaders) {
            Class<?> type = Classes.load(name, loader);
            if (type != null) {
                return type;
            }
        }
        return null;
    }

    /** Whether this process has a class of that name, which its code could then be expecting. */
    public synchronized boolean exists(String name) {
        return Classes.load(name, defaultLoader) != null
                || apiPackages.values().stream().distinct().anyMatch(loader -> Classes.load(name, loader) != null);
    }

    @GuardedBy("this")
    private @Nullable Class<?> loadFromKnownPackage(String name) {
        String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        if (apiPackages.containsKey(packageName)) {
            return Classes.load(name, apiPackages.get(packageName));
        }
        if (allowedPackages.stream().anyMatch(allowed -> name.startsWith(allowed + "."))) {
            return Classes.load(name, defaultLoader);
        }
        if (packageName.equals(YonderException.class.getPackageName())) {
            return Classes.load(name, YonderException.class.getClassLoader());
        }
        Class<?> type = Classes.ofJdk(name);
        return type != null && !type.isRecord() ? type : null;
    }

    @GuardedBy("this")
    private synchronized void explore(Class<?> type) {
        if (inUse.add(type)) {
            unexplored.add(type);
            version++;
        }
    }

    @GuardedBy("this")
    private void exploreAll() {
        for (Class<?> type = unexplored.poll(); type != null; type = unexplored.poll()) {
            try {
                addSignatures(type);
            } catch (RefusedException unreadable) {
                // The refusal is repeated to whoever uses this class, and the others are not affected.
            }
        }
    }

    private void addSignatures(Class<?> type) {
        JavaType owner = JavaType.of((Type) type);
        if (type.isSealed()) {
            for (Class<?> permitted : type.getPermittedSubclasses()) {
                add(permitted);
            }
        }
        for (Method method : Members.methods(type)) {
            if (Gate.admits(method)) {
                addAll(owner, method.getGenericReturnType());
                addAll(owner, method.getGenericParameterTypes());
                addAll(owner, method.getGenericExceptionTypes());
            }
        }
        for (Field field : Members.fields(type)) {
            if (!Modifier.isStatic(field.getModifiers())) {
                addAll(owner, Members.typeOf(field));
            }
        }
    }

    private void addAll(JavaType owner, Type... written) {
        for (Type type : written) {
            owner.resolve(type).classes().forEach(this::add);
        }
    }
}
