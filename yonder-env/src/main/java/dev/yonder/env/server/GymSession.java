package dev.yonder.env.server;

import dev.yonder.env.BaseEnv;
import dev.yonder.env.BatchEnv;
import dev.yonder.env.RemoteFailure;
import dev.yonder.env.gym.Payloads;
import dev.yonder.env.gym.VectorDriver;
import dev.yonder.env.support.Closing;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serves the requests of a {@code yonder.gym} client, whose methods start with {@code gym.} and whose arguments are
 * {@link Payloads}. A connection drives one vector env, on the thread of that env's group.
 */
final class GymSession {
    static final String PREFIX = "gym.";

    private final Hosting hosting;
    private final String name;
    private final Lease lease;
    private final List<BaseEnv<?>> envs = new ArrayList<>();
    private @Nullable VectorDriver driver;

    /** How a session gets its envs, and gives them back. */
    interface Lease {
        ResourceGroup group();

        /** The most envs that {@link #take} can give. */
        int limit();

        /** Returns an env that this client has to itself. */
        BaseEnv<?> take();

        /** Returns what is to be stepped in place of an env that was taken. Closing that gives the env back. */
        BaseEnv<?> asDriven(BaseEnv<?> env);

        /** Must be called before an env runs, other than through {@link #asDriven}. */
        void beforeOwnMethod();
    }

    GymSession(Hosting hosting, String name, Lease lease) {
        this.hosting = hosting;
        this.name = name;
        this.lease = lease;
    }

    ResourceGroup group() {
        return lease.group();
    }

    @Nullable
    Object serve(String method, List<?> arguments) {
        if (method.equals("gym.open")) {
            return open(Expect.list(arguments, 5));
        }
        VectorDriver open = driver;
        if (open == null) {
            throw new IllegalStateException("'" + name + "' is not open");
        }
        return switch (method) {
            case "gym.step" -> open.step(only(arguments));
            case "gym.reset" -> open.reset(only(arguments));
            case "gym.describe" -> open.describe();
            case "gym.render" -> open.render();
            case "gym.call" -> call(Expect.list(Payloads.value(only(arguments)), 3));
            case "gym.close" -> {
                close();
                yield null;
            }
            default -> throw new RemoteFailure("AttributeError", "Unknown method " + PeerText.printable(method));
        };
    }

    void close() {
        VectorDriver open = driver;
        driver = null;
        envs.clear();
        if (open != null) {
            open.close();
        }
    }

    /**
     * Takes the name, the number of copies or null, and the other arguments of a driver. Returns the number of envs, whether
     * another session could have some as well, the names of their own methods, and those of the fields that they share.
     */
    private List<Object> open(List<?> arguments) {
        long copies = arguments.get(1) == null ? 1 : Expect.integer(arguments.get(1));
        List<BaseEnv<?>> driven = new ArrayList<>();
        try {
            do {
                BaseEnv<?> env = lease.take();
                envs.add(env);
                driven.add(lease.asDriven(env));
                if (copies > lease.limit() && !(env instanceof BatchEnv)) {
                    throw new IllegalArgumentException(
                            "'" + name + "' can give " + lease.limit() + " of the " + copies + " copies; "
                                    + (lease.limit() == 1 ? "host it per client" : "raise the server's maxCopies"));
                }
            } while (envs.size() < copies && !(envs.get(0) instanceof BatchEnv));
            driver = new VectorDriver(
                    driven,
                    Expect.string(arguments.get(2)),
                    Expect.index(arguments.get(3), Integer.MAX_VALUE),
                    Expect.index(arguments.get(4), Integer.MAX_VALUE));
        } catch (RuntimeException | Error e) {
            driven.forEach(Closing::closeLogged);
            envs.clear();
            throw e;
        }
        return List.of(
                envs.size(),
                lease.limit() > 1,
                hosting.allowsOwnMethods() ? OwnMethods.namesOf(envs.get(0)) : List.of(),
                envs.size() > 1 ? driver.sharedFields() : List.of());
    }

    /** Takes the number of the copy, the method's name and its arguments. */
    private Object call(List<?> request) {
        if (!hosting.allowsOwnMethods()) {
            throw new RemoteFailure("AttributeError", "the server does not allow an env's own methods");
        }
        lease.beforeOwnMethod();
        BaseEnv<?> env = envs.get(Expect.index(request.get(0), envs.size()));
        return Payloads.of(OwnMethods.call(env, Expect.string(request.get(1)), Expect.list(request.get(2))));
    }

    private static String only(List<?> arguments) {
        return Expect.string(Expect.list(arguments, 1).get(0));
    }
}
