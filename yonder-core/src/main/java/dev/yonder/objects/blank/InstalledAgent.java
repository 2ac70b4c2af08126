package dev.yonder.objects.blank;

import static java.lang.invoke.MethodType.methodType;

import dev.yonder.agent.Agent;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Calls the {@link Agent} that the JVM has started. That one is under the system class loader, and so may be another
 * copy than this library links to, as in a web application.
 */
final class InstalledAgent {
    private static final @Nullable Class<?> AGENT = find();

    static final boolean EXISTS = AGENT != null;

    private InstalledAgent() {}

    static @Nullable String whyNotWoven(Class<?> type) {
        return (String) call("whyNotWoven", new Class<?>[] {Class.class}, type);
    }

    static void prepare(Class<?> type, boolean asItself) {
        call("prepare", new Class<?>[] {Class.class, boolean.class}, type, asItself);
    }

    static boolean sweep() {
        return Boolean.TRUE.equals(call("sweep", new Class<?>[0]));
    }

    static void register(Object blank, Class<?> type, Object state, Forwarder forwarder) {
        if (AGENT == Agent.class) {
            Agent.register(blank, type, state, forwarder);
        } else {
            Class<?>[] parameters = {Object.class, Class.class, Object.class, BiFunction.class};
            call("register", parameters, blank, type, state, forwarder);
        }
    }

    /** This is asked about every object that is sent. */
    static @Nullable Object stateOf(Object object) {
        try {
            return AGENT == Agent.class ? Agent.stateOf(object) : (Object) OtherCopy.STATE_OF.invokeExact(object);
        } catch (Throwable e) {
            throw Forwarder.<RuntimeException>rethrow(e);
        }
    }

    private static @Nullable Class<?> find() {
        if (Agent.isInstalled()) {
            return Agent.class;
        }
        try {
            Class<?> other = Class.forName(Agent.class.getName(), true, ClassLoader.getSystemClassLoader());
            InstalledAgent.class.getModule().addReads(other.getModule());
            return other != Agent.class
                            && (Boolean) other.getMethod("isInstalled").invoke(null)
                    ? other
                    : null;
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }

    private static @Nullable Object call(String name, Class<?>[] parameters, Object... arguments) {
        try {
            return Objects.requireNonNull(AGENT).getMethod(name, parameters).invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw Forwarder.<RuntimeException>rethrow(e.getTargetException());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The agent is of another version than Yonder; use " + Blanks.flag(), e);
        }
    }

    private static final class OtherCopy {
        static final MethodHandle STATE_OF;

        static {
            try {
                STATE_OF = MethodHandles.lookup()
                        .findStatic(Objects.requireNonNull(AGENT), "stateOf", methodType(Object.class, Object.class));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("The agent is of another version than Yonder", e);
            }
        }
    }
}
