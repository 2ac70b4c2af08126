package dev.yonder.objects.subclass;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.blank.Blanks;
import dev.yonder.objects.blank.FieldHandler;
import dev.yonder.objects.jdk.CheckedClasses;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How the proxies of some types are made: as instances of a generated subclass, or under the agent also of the class
 * itself. No constructor runs on them, and no class is initialized before the first. Unlike one of {@link Proxy}, they
 * may throw any checked exception, and work although some of their methods name a missing class.
 *
 * <p>Public methods go to an {@link InvocationHandler}, with null for no arguments, and what the handler throws passes
 * unwrapped. If the class {@linkplain #isWoven is woven}, all other members go there too, and it must be a {@link
 * FieldHandler}. If not, protected and package-private methods throw {@link RefusedException}.
 */
public final class SubclassProxy {
    /** Holds a {@code SubclassProxy} or the text of a refusal: an exception's stack trace would keep other classes alive. */
    private static final ClassValue<Map<List<Class<?>>, Object>> OUTCOMES = new ClassValue<>() {
        @Override
        protected Map<List<Class<?>>, Object> computeValue(Class<?> anchor) {
            return new ConcurrentHashMap<>();
        }
    };

    /** A peer chooses among the variants of a class, and each takes memory for good. */
    private static final int MOST_VARIANTS = 32;

    private final Map<Set<Method>, SubclassProxy> variants = new ConcurrentHashMap<>();
    private final Supertypes supertypes;
    private final List<Field> carried;
    private final boolean isWoven;
    private final boolean canBeBlank;

    /** Null until a woven class needs it, and if the JDK makes the proxies, as only it can in a closed module. */
    private volatile @Nullable GeneratedClass generated;

    private volatile @Nullable Blanks blanks;

    private SubclassProxy(Supertypes supertypes, @Nullable GeneratedClass generated, List<Field> carried) {
        this.supertypes = supertypes;
        this.generated = generated;
        this.carried = carried;
        this.isWoven = false;
        this.canBeBlank = false;
    }

    /** For a class that the agent has woven. */
    private SubclassProxy(Supertypes supertypes) throws IllegalAccessException {
        this.supertypes = supertypes;
        this.carried = List.of();
        this.isWoven = true;
        this.canBeBlank = supertypes.interfaces.isEmpty()
                && !Modifier.isAbstract(supertypes.type.getModifiers())
                && !Blanks.hasNativeMethods(supertypes.type)
                && !CheckedClasses.needsPreparing(supertypes.type);
        this.generated = canBeBlank ? null : wovenSubclass(supertypes);
    }

    /** Returns the proxy class of a class or an interface. */
    public static SubclassProxy of(Class<?> type) {
        return type.isInterface() ? of(Object.class, List.of(type)) : of(type, List.of());
    }

    /**
     * Returns the class that is a {@code type} and implements {@code extraInterfaces}. The outcome is cached for as long
     * as the youngest of their class loaders lives.
     *
     * @throws RefusedException if there can be no such class, or some code could use its empty fields
     */
    public static SubclassProxy of(Class<?> type, List<Class<?>> extraInterfaces) {
        Object outcome = outcomeOf(type, extraInterfaces);
        return outcome instanceof SubclassProxy made ? made : refuse(type, extraInterfaces, outcome);
    }

    private static @Nullable Object outcomeOf(Class<?> type, List<Class<?>> extraInterfaces) {
        List<Class<?>> parents = new ArrayList<>(extraInterfaces);
        parents.add(0, type);
        Class<?> anchor = ProxyPackage.youngest(parents);
        // A value kept on a class of the JDK would keep this library loaded for good.
        Map<List<Class<?>>, Object> outcomes = OUTCOMES.get(Classes.isJdk(anchor) ? SubclassProxy.class : anchor);
        Object outcome = outcomes.get(parents);
        if (outcome == null) {
            // Not under a lock, since building loads classes.
            outcomes.putIfAbsent(parents, buildOrRefuse(type, extraInterfaces, Blanks.isInstalled()));
            outcome = outcomes.get(parents);
        }
        return outcome;
    }

    /** As {@link #of(Class)} in a JVM that does not have the agent, whether or not this one has. It is not cached. */
    public static SubclassProxy without(Class<?> type) {
        if (type.isInterface() || !Blanks.isInstalled()) {
            return of(type);
        }
        Object outcome = buildOrRefuse(type, List.of(), /* withAgent= */ false);
        if (outcome instanceof SubclassProxy made) {
            return made;
        }
        throw refusal(type, outcome, /* lacksAgent= */ true);
    }

    /** Whether the agent lets a class have proxies, or would if it were installed. */
    public static boolean isWeavable(Class<?> type) {
        return !type.isInterface()
                && !Classes.isJdk(type)
                && whyNeverAProxy(type) == null
                && !(type.isSealed() && Modifier.isAbstract(type.getModifiers()))
                && whyNotWeavable(type) == null;
    }

    /** Returns a variant that does not override the chosen default methods, which therefore run on the proxy. */
    public SubclassProxy inheriting(Predicate<Method> isChosen) {
        if (isWoven || generated == null) {
            return this;
        }
        Set<Method> defaults = new HashSet<>();
        for (Class<?> parent : supertypes.parents()) {
            Members.methods(parent).stream().filter(isChosen).forEach(defaults::add);
        }
        if (!defaults.isEmpty() && !variants.containsKey(defaults) && variants.size() < MOST_VARIANTS) {
            try {
                ProxyPackage proxyPackage = new ProxyPackage(supertypes);
                Overrides overrides = new Overrides(supertypes, proxyPackage, new ClassFiles(supertypes));
                overrides.omit(defaults);
                GeneratedClass variant = new GeneratedClass(supertypes, overrides, proxyPackage, carried, false);
                variants.putIfAbsent(defaults, new SubclassProxy(supertypes, variant, carried));
            } catch (CannotSubclassException | ReflectiveOperationException | LinkageError e) {
                return refuse(supertypes.type, supertypes.interfaces, reasonOf(e));
            }
        }
        return variants.getOrDefault(defaults, this);
    }

    /** Whether the agent redirects its fields and all of its methods. */
    public boolean isWoven() {
        return isWoven;
    }

    /** The class itself, if {@link #instantiateBlank} can make instances of it. */
    public @Nullable Class<?> blankClass() {
        return canBeBlank ? supertypes.type : null;
    }

    /** Returns what must be fetched from the original to fill an instance; usually nothing. */
    public List<Field> carried() {
        return carried;
    }

    /**
     * Creates an instance, which is of a subclass if there can be one. The {@code copiedValues} are the original's, in
     * the order of {@link #carried()}.
     */
    public Object instantiate(InvocationHandler handler, List<@Nullable Object> copiedValues) {
        if (copiedValues.size() != carried.size()) {
            throw new IllegalArgumentException("Got " + copiedValues.size() + " values for " + carried);
        }
        if (canBeBlank && !Classes.isExtensible(supertypes.type)) {
            return instantiateBlank(handler);
        }
        try {
            GeneratedClass subclass = generated;
            if (subclass == null && isWoven) {
                subclass = wovenSubclass(supertypes);
                generated = subclass;
            }
            if (subclass != null) {
                return subclass.instantiate(handler, copiedValues);
            }
        } catch (CannotSubclassException | ReflectiveOperationException | LinkageError e) {
            return refuse(supertypes.type, supertypes.interfaces, reasonOf(e));
        }
        ClassLoader loader = ProxyPackage.youngest(supertypes.interfaces).getClassLoader();
        return Proxy.newProxyInstance(loader, supertypes.interfaces.toArray(new Class<?>[0]), handler);
    }

    /**
     * Creates an instance of the {@link #blankClass}, to which {@code handler} must not refer. The methods that it
     * inherits from {@code Object} and from the JDK's interfaces run on the instance itself.
     */
    public Object instantiateBlank(InvocationHandler handler) {
        try {
            Blanks known = blanks;
            if (known == null) {
                known = Blanks.of(supertypes.type);
                blanks = known;
            }
            return known.create(handler);
        } catch (LinkageError e) {
            return refuse(supertypes.type, List.of(), reasonOf(e));
        }
    }

    /** Whether reading that field of a proxy gives the original's value. */
    public static boolean hasField(Object proxy, Field field) {
        if (GeneratedClass.handlerOf(proxy) == null) {
            return true;
        }
        SubclassProxy made = of(proxy.getClass().getSuperclass());
        return made.isWoven || made.carried.contains(field);
    }

    /** Returns the handler of an instance that was made here, or null for any other object. */
    public static @Nullable InvocationHandler handlerOf(Object candidate) {
        InvocationHandler handler = GeneratedClass.handlerOf(candidate);
        return handler != null ? handler : Blanks.handlerOf(candidate);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
    private static <T> T refuse(Class<?> type, List<Class<?>> extraInterfaces, @Nullable Object reason) {
        if (type == Object.class || Members.isMissing(type)) {
            Object named = type == Object.class ? extraInterfaces : type.getTypeName();
            throw new RefusedException("Cannot make a proxy of " + named + ": " + reason);
        }
        throw refusal(type, reason, !Blanks.isInstalled() && extraInterfaces.isEmpty());
    }

    private static RefusedException refusal(Class<?> type, @Nullable Object reason, boolean lacksAgent) {
        String remedy = lacksAgent && isWeavable(type) ? "Start this JVM with " + Blanks.flag() : wayAround(type);
        return new RefusedException("Cannot make a proxy of " + type.getTypeName() + ": " + reason + ". " + remedy);
    }

    /** Names the supertype with the most methods that can have a proxy, unless that has next to none. */
    private static String wayAround(Class<?> type) {
        List<Class<?>> supertypes = new ArrayList<>(Classes.supertypes(type));
        supertypes.removeIf(other -> other == type
                || Classes.isWide(other)
                || !Modifier.isPublic(other.getModifiers())
                || other.isSealed()
                || Members.methods(other).size() < Members.methods(type).size() / 8);
        supertypes.sort(Comparator.comparing(other -> -Members.methods(other).size()));
        for (Class<?> other : supertypes) {
            if (outcomeOf(other.isInterface() ? Object.class : other, other.isInterface() ? List.of(other) : List.of())
                    instanceof SubclassProxy) {
                return "Declare it as " + other.getCanonicalName()
                        + ", or if the signature is a library's, make the call inside a task.";
            }
        }
        return "Keep it in one process, for example inside a task.";
    }

    private static Object buildOrRefuse(Class<?> type, List<Class<?>> extraInterfaces, boolean withAgent) {
        String never = whyNeverAProxy(type);
        if (never != null) {
            return never;
        }
        String notWoven = null;
        try {
            Supertypes supertypes = new Supertypes(type, extraInterfaces);
            if (supertypes.isOfInterfaces()) {
                return ofInterfaces(supertypes);
            }
            if (withAgent && !Classes.isJdk(type)) {
                notWoven = whyNotWeavable(type);
                if (notWoven == null) {
                    return new SubclassProxy(supertypes);
                }
            }
            requireExtensible(type);
            ProxyPackage proxyPackage = new ProxyPackage(supertypes);
            ClassFiles files = new ClassFiles(supertypes);
            Overrides overrides = new Overrides(supertypes, proxyPackage, files);
            List<Field> carried = new FieldAudit(supertypes, overrides, files).fieldsToCopy();
            return new SubclassProxy(
                    supertypes, new GeneratedClass(supertypes, overrides, proxyPackage, carried, false), carried);
        } catch (CannotSubclassException | LinkageError | ReflectiveOperationException e) {
            return notWoven == null ? reasonOf(e) : reasonOf(e) + "; and the agent cannot help, because " + notWoven;
        }
    }

    private static String reasonOf(Throwable failure) {
        return failure instanceof CannotSubclassException refusal
                ? refusal.reason()
                : "the JVM cannot link or initialize it (" + failure + ")";
    }

    /** The JDK's code keeps using fields directly, so a superclass from there must be one that can have proxies anyway. */
    private static @Nullable String whyNotWeavable(Class<?> type) {
        Class<?> jdk = type;
        while (!Classes.isJdk(jdk)) {
            jdk = jdk.getSuperclass();
        }
        try {
            return jdk == Object.class || of(jdk).carried.isEmpty()
                    ? Blanks.whyNot(type)
                    : "it extends " + jdk.getName();
        } catch (RefusedException unfit) {
            return "it extends " + jdk.getName() + ", whose fields the JDK uses directly";
        }
    }

    private static GeneratedClass wovenSubclass(Supertypes supertypes) throws IllegalAccessException {
        requireExtensible(supertypes.type);
        ProxyPackage proxyPackage = new ProxyPackage(supertypes);
        Overrides overrides = new Overrides(supertypes, proxyPackage, new ClassFiles(supertypes));
        return new GeneratedClass(supertypes, overrides, proxyPackage, List.of(), true);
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
            return new SubclassProxy(
                    supertypes, new GeneratedClass(supertypes, overrides, proxyPackage, List.of(), false), List.of());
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

    private static @Nullable String whyNeverAProxy(Class<?> type) {
        if (Members.isMissing(type)) {
            return "it cannot be loaded; add it to the class path";
        } else if (Enum.class.isAssignableFrom(type)) {
            return "it is an enum";
        } else if (Record.class.isAssignableFrom(type)) {
            return "it is a record";
        }
        return type.isArray() || type.isPrimitive() ? "it is final" : null;
    }

    private static void requireExtensible(Class<?> type) {
        if (!Classes.isExtensible(type)) {
            throw new CannotSubclassException(type.isSealed() ? "it is sealed" : "it is final");
        }
    }
}
