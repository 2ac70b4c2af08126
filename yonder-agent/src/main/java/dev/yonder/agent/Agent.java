package dev.yonder.agent;

import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * What the JVM and yonder-core call. The signatures name only the JDK's types, since the core may be under a class
 * loader that has a copy of this class of its own.
 */
public final class Agent {
    /** Starts a site that is a call, such as {@code call p/Money.plus(I)Lp/Money;}. */
    public static final String CALL = "call ";

    /** Starts a site that reads a field, such as {@code get p/Money.amount}. The class may inherit the field. */
    public static final String GET = "get ";

    /** Starts a site that writes a field. */
    public static final String SET = "set ";

    /** Starts a site that cannot be forwarded. The rest names what tried to reach the proxy's fields. */
    public static final String REFUSE = "refuse ";

    private static volatile @Nullable Weaver weaver;

    private Agent() {}

    /** The entry for {@code -javaagent}, which may be given twice. */
    public static synchronized void premain(@Nullable String arguments, Instrumentation instrumentation) {
        if (arguments != null && !arguments.isEmpty()) {
            throw new IllegalArgumentException("Yonder's agent takes no arguments; remove \"=" + arguments + "\"");
        }
        if (weaver == null) {
            weaver = Weaver.install(instrumentation);
        }
    }

    /** The entry for {@code Launcher-Agent-Class}, which runs before the main class is loaded. */
    public static void agentmain(@Nullable String arguments, Instrumentation instrumentation) {
        premain(arguments, instrumentation);
    }

    public static boolean isInstalled() {
        return weaver != null;
    }

    /** A class from each package that the agent runs on. */
    public static List<Class<?>> parts() {
        return List.of(Agent.class, Opcodes.class);
    }

    /** Says why the uses of the fields that {@code type} declares cannot all be redirected, if they cannot. */
    public static @Nullable String whyNotWoven(Class<?> type) {
        return Objects.requireNonNull(weaver).whyNotWoven(type);
    }

    /**
     * Makes ready for proxies that stand for a {@code type}.
     *
     * @param asItself whether they are instances of that very class, and not of a subclass that overrides what it can
     * @throws IllegalStateException if a class cannot be rewritten
     */
    public static void prepare(Class<?> type, boolean asItself) {
        Objects.requireNonNull(weaver).guard(type, asItself);
    }

    /**
     * Makes a proxy of a blank instance, which stands for a prepared {@code type}.
     *
     * @param state must not refer to that instance, which could then never be collected
     * @param forwarder takes a site, and the proxy followed by the arguments
     */
    public static void register(
            Object blank,
            Class<?> type,
            Object state,
            BiFunction<String, @Nullable Object[], @Nullable Object> forwarder) {
        ProxyTable.add(blank, type, state, forwarder);
    }

    /** Returns what was registered with a proxy, and null for any other object. */
    public static @Nullable Object stateOf(Object object) {
        return ProxyTable.stateOf(object);
    }

    /** Lets go at once of the state of the proxies that the last collection found. Returns whether there were any. */
    public static boolean sweep() {
        return ProxyTable.sweep();
    }
}
