package dev.yonder.objects.blank;

import dev.yonder.agent.Agent;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Objects;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Turns the blank instances of one class into proxies. The agent rewrites that class when this is made. */
public final class Blanks {
    /** The state of an instance that holds its own handler. */
    private static final Object IN_INSTANCE = new Object();

    private final Class<?> type;
    private final Forwarder forwarder;
    private final @Nullable ObjectInstantiator<?> instantiator;

    private Blanks(Class<?> type, boolean asItself, Function<Object, @Nullable InvocationHandler> handlers) {
        this.type = type;
        this.instantiator = asItself ? new StdInstantiatorStrategy().newInstantiatorOf(type) : null;
        this.forwarder = new Forwarder(type, handlers);
        try {
            InstalledAgent.prepare(type, asItself);
        } catch (IllegalStateException e) {
            throw new RefusedException(
                    "Cannot make a proxy of " + type.getName()
                            + ": the agent could not rewrite the classes that use it (" + e.getMessage()
                            + "). Declare an interface in its place.",
                    e,
                    false);
        }
    }

    /** For instances of {@code type} itself, which have no field for their handler. */
    public static Blanks of(Class<?> type) {
        return new Blanks(type, true, Blanks::handlerOf);
    }

    /** For instances of a generated subclass, whose handlers {@code handlers} finds. */
    public static Blanks ofSubclass(Class<?> type, Function<Object, @Nullable InvocationHandler> handlers) {
        return new Blanks(type, false, handlers);
    }

    /** Whether this JVM was started with the agent. */
    public static boolean isInstalled() {
        return InstalledAgent.EXISTS;
    }

    /** The JVM's flag that installs the agent. It has the jar's path, unless the agent is not in a jar of its own. */
    public static String flag() {
        Path jar = agentJar();
        return "-javaagent:" + (jar == null ? "yonder-agent.jar" : jar);
    }

    /**
     * Says why the agent cannot redirect all that the classes from {@code type} up to the JDK's declare, if it cannot.
     * This holds whether or not the agent is installed, as far as that can be known.
     */
    public static @Nullable String whyNot(Class<?> type) {
        for (Class<?> c = type; !Classes.isJdk(c); c = c.getSuperclass()) {
            String why = isInstalled() ? InstalledAgent.whyNotWoven(c) : null;
            if (why != null) {
                return c == type ? why : "as for its superclass " + c.getName() + ", " + why;
            }
            for (Method method : Members.declaredMethods(c)) {
                int modifiers = method.getModifiers() & (Modifier.NATIVE | Modifier.STATIC | Modifier.PRIVATE);
                if (modifiers == Modifier.NATIVE && !canOverride(type, method)) {
                    return c.getSimpleName() + "." + method.getName() + " is native";
                }
            }
        }
        return null;
    }

    /** Whether other code can call a native method of {@code type}, which only a subclass can then intercept. */
    public static boolean hasNativeMethods(Class<?> type) {
        for (Class<?> c = type; !Classes.isJdk(c); c = c.getSuperclass()) {
            for (Method method : Members.declaredMethods(c)) {
                if ((method.getModifiers() & (Modifier.NATIVE | Modifier.STATIC | Modifier.PRIVATE))
                        == Modifier.NATIVE) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns the handler of a proxy that is an instance of its object's own class, or null for any other object. */
    public static @Nullable InvocationHandler handlerOf(Object candidate) {
        return isInstalled() && InstalledAgent.stateOf(candidate) instanceof InvocationHandler handler ? handler : null;
    }

    /**
     * A handler outlives its proxy by one collection, since a table holds it. This drops those whose proxies the last
     * collection found, and returns whether another collection would therefore find more.
     */
    public static boolean sweep() {
        return isInstalled() && InstalledAgent.sweep();
    }

    /** Makes a proxy of the class itself. If {@code handler} referred to it, it would never be collected. */
    public Object create(InvocationHandler handler) {
        Object blank = Objects.requireNonNull(instantiator).newInstance();
        InstalledAgent.register(blank, type, handler, forwarder);
        return blank;
    }

    /** Redirects what an instance of the generated subclass does not override. */
    public void adopt(Object instance) {
        InstalledAgent.register(instance, type, IN_INSTANCE, forwarder);
    }

    private static boolean canOverride(Class<?> type, Method method) {
        return !Modifier.isFinal(type.getModifiers() | method.getModifiers()) && !type.isSealed();
    }

    private static @Nullable Path agentJar() {
        CodeSource source = Agent.class.getProtectionDomain().getCodeSource();
        if (source == null
                || source.getLocation() == null
                || !source.getLocation().getProtocol().equals("file")) {
            return null;
        }
        try {
            Path path = Path.of(source.getLocation().toURI());
            try (JarFile jar = new JarFile(path.toFile())) {
                Manifest manifest = jar.getManifest();
                String entry =
                        manifest == null ? null : manifest.getMainAttributes().getValue("Premain-Class");
                return Agent.class.getName().equals(entry) ? path : null;
            }
        } catch (IOException | URISyntaxException notAJar) {
            return null;
        }
    }
}
