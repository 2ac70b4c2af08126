package dev.yonder.agent;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives classes their accessors as they are loaded, and their guards when a proxy needs them.
 *
 * <p>No lock is held while classes are rewritten, since that loads other classes. Two threads may then both rewrite a
 * class, which is harmless: the JVM takes them in turn, and each writes all that has been asked for by then.
 */
final class Weaver implements ClassFileTransformer {
    /** The JDK's generated classes, and the parts of Yonder that use no field of a program's objects. */
    private static final String[] LEFT_ALONE = {
        "jdk/internal/",
        "jdk/proxy",
        "org/objectweb/asm/", // The build relocates this name with the agent's own ASM.
        "yonder/shaded/",
        "dev/yonder/agent/",
        "dev/yonder/concurrent/",
        "dev/yonder/dispatch/",
        "dev/yonder/link/",
        "dev/yonder/objects/call/",
        "dev/yonder/objects/marshal/",
        "dev/yonder/objects/model/",
        "dev/yonder/objects/proxy/",
        "dev/yonder/objects/refs/",
        "dev/yonder/objects/serve/",
        "dev/yonder/objects/session/",
        "dev/yonder/objects/subclass/",
        "dev/yonder/objects/types/",
        "dev/yonder/protocol/",
        "dev/yonder/transport/",
        "dev/yonder/wire/"
    };

    private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

    private final Instrumentation instrumentation;
    private final WovenClasses woven = new WovenClasses();
    private final ProxiedTypes proxied = new ProxiedTypes();

    /** The types whose methods and accessors have their guards, and {@code Object} once the JDK's have theirs. */
    private final Set<Class<?>> finished = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    /** The JVM ignores what a transformer throws. */
    private static final ThreadLocal<Throwable> FAILURE = new ThreadLocal<>();

    private Weaver(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    static Weaver install(Instrumentation instrumentation) {
        Weaver weaver = new Weaver(instrumentation);
        instrumentation.addTransformer(weaver, /* canRetransform= */ true);
        for (Class<?> early : instrumentation.getAllLoadedClasses()) {
            if (!isJdk(early.getClassLoader())) {
                weaver.woven.add(early.getClassLoader(), nameOf(early), List.of());
                weaver.woven.addObstacle(
                        nameOf(early), "it was loaded before Yonder's agent; put that -javaagent first");
            }
        }
        return weaver;
    }

    static boolean isJdk(@Nullable ClassLoader loader) {
        return loader == null || loader == PLATFORM;
    }

    @Nullable
    String whyNotWoven(Class<?> type) {
        return type.isHidden() || isLeftAlone(type.getModule(), nameOf(type))
                ? "the agent does not rewrite it"
                : woven.obstacleFor(nameOf(type));
    }

    /** Guards what a proxy of {@code type} inherits. A subclass overrides the JDK's methods, and needs no guards in them. */
    void guard(Class<?> type, boolean withJdk) {
        Set<Class<?>> supertypes = new LinkedHashSet<>();
        addSupertypes(type, supertypes);
        supertypes.removeIf(other ->
                finished.contains(other) || (isJdk(other.getClassLoader()) && (other.isInterface() || !withJdk)));
        Set<String> names = new HashSet<>();
        for (Class<?> supertype : supertypes) {
            names.add(nameOf(supertype));
        }
        Class<?>[] allLoaded = instrumentation.getAllLoadedClasses();
        requireWoven(supertypes, allLoaded);
        try {
            Bridge.define(instrumentation);
            proxied.addAll(supertypes);
            Set<Class<?>> required = new LinkedHashSet<>(supertypes);
            if (!finished.contains(Object.class)) {
                names.add(Accessor.OBJECT);
                proxied.names.add(Accessor.OBJECT);
                for (Class<?> loaded : allLoaded) {
                    if (isJdk(loaded.getClassLoader()) && JdkGuards.CLASSES.contains(nameOf(loaded))) {
                        required.add(loaded);
                    }
                }
            }
            rewrite(required, woven.usersOf(names));
        } catch (ReflectiveOperationException | UnmodifiableClassException | LinkageError | InternalError e) {
            throw new IllegalStateException(e.toString(), e);
        }
        finished.addAll(supertypes);
        finished.add(Object.class);
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            ProtectionDomain domain,
            byte[] classFile) {
        try {
            if (loader == null || loader == PLATFORM) {
                return name == null ? null : ofJdk(loader, name, loaded != null, classFile);
            }
            if (name != null && isLeftAlone(module, name)) {
                return null;
            }
            byte[] whole = loaded == null ? classFile : ParameterNames.restore(loaded, classFile);
            byte[] rewritten = ofProgram(loader, loaded, whole);
            return rewritten == null && whole != classFile ? whole : rewritten;
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            FAILURE.set(e);
            if (loaded == null && name != null) {
                woven.addObstacle(name, "the agent could not rewrite it (" + e + ")");
            }
            return null;
        }
    }

    private byte @Nullable [] ofJdk(@Nullable ClassLoader loader, String name, boolean isLoaded, byte[] classFile) {
        boolean needsGuards = !proxied.names.isEmpty()
                && (JdkGuards.CLASSES.contains(name) || (isLoaded && proxied.contains(loader, name)));
        return needsGuards ? GuardWriter.write(classFile, loader, List.of(), proxied) : null;
    }

    private byte @Nullable [] ofProgram(ClassLoader loader, @Nullable Class<?> loaded, byte[] classFile)
            throws ReflectiveOperationException {
        ClassBytes file = new ClassBytes(classFile);
        Redirection redirection = loaded == null
                ? Redirection.first(file, new Neighbours(file, loader, woven.supertypesIn(loader)))
                : Redirection.again(file, woven.accessorsOf(loader, file.name()));
        List<Accessor> accessors = redirection.accessors;
        byte[] result = null;
        boolean needsGuards = loaded != null && proxied.contains(loader, file.name());
        if (!accessors.isEmpty()) {
            result = apply(redirection, file);
        }
        if (loaded == null) {
            // This comes first, so that a thread that makes a proxy either finds this class or is seen by it.
            woven.add(loader, file.name(), accessors);
        }
        if (!accessors.isEmpty()) {
            needsGuards |= WovenClasses.targetsAny(accessors, proxied.names);
            for (Accessor accessor : accessors) {
                if (accessor.makesFieldHandle()) {
                    Bridge.define(instrumentation);
                    needsGuards = true;
                }
            }
        }
        return needsGuards
                ? GuardWriter.write(result == null ? classFile : result, loader, accessors, proxied)
                : result;
    }

    private byte[] apply(Redirection redirection, ClassBytes file) {
        try {
            return redirection.apply();
        } catch (RuntimeException e) {
            for (Accessor accessor : redirection.accessors) {
                woven.addObstacle(accessor.owner(), "the agent could not rewrite " + file.name() + " (" + e + ")");
            }
            throw e;
        }
    }

    /** If the stack or the heap runs out in a transformer, the JVM loads the class as it is. */
    private void requireWoven(Set<Class<?>> types, Class<?>[] allLoaded) {
        for (Class<?> other : allLoaded) {
            ClassLoader loader = other.getClassLoader();
            if (isJdk(loader) || other.isArray() || other.isHidden()) {
                continue;
            }
            String name = nameOf(other);
            if (!woven.contains(loader, name) && !isLeftAlone(other.getModule(), name)) {
                for (String used : Neighbours.fieldOwnersIn(name, loader)) {
                    woven.addObstacle(
                            used,
                            other.getName() + " uses its fields, and was loaded while the stack or the heap was full");
                }
                woven.add(loader, name, List.of());
            }
        }
        for (Class<?> type : types) {
            String obstacle = type.isInterface() ? null : woven.obstacleFor(nameOf(type));
            if (obstacle != null) {
                throw new IllegalStateException(obstacle);
            }
        }
    }

    private void rewrite(Set<Class<?>> required, List<Class<?>> users) throws UnmodifiableClassException {
        Set<Class<?>> all = new LinkedHashSet<>(required);
        all.addAll(users);
        try {
            retransform(all);
        } catch (NoClassDefFoundError | InternalError someCannotLink) {
            retransform(required);
            for (Class<?> user : users) {
                try {
                    retransform(Set.of(user));
                } catch (NoClassDefFoundError | InternalError cannotLink) {
                    // Then none of its code runs. The JVM calls a class whose initializer has failed invalid.
                }
            }
        }
    }

    private void retransform(Set<Class<?>> classes) throws UnmodifiableClassException {
        FAILURE.remove();
        if (!classes.isEmpty()) {
            instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
        }
        Throwable problem = FAILURE.get();
        if (problem != null) {
            throw new IllegalStateException(problem.toString(), problem);
        }
    }

    private static boolean isLeftAlone(Module module, String name) {
        for (String prefix : LEFT_ALONE) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        // The JDK's tools are under the application's class loader.
        return module.isNamed() && module.getName().startsWith("jdk.");
    }

    private static void addSupertypes(@Nullable Class<?> type, Set<Class<?>> found) {
        if (type != null && type != Object.class && found.add(type)) {
            addSupertypes(type.getSuperclass(), found);
            for (Class<?> implemented : type.getInterfaces()) {
                addSupertypes(implemented, found);
            }
        }
    }

    private static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
