package dev.yonder.env.server;

import dev.yonder.link.Link;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two clients from stepping one env by accident. A client of {@code yonder.gym} claims the env for itself. UniEnv's
 * protocol lets clients share one, so there it is only logged. It is used on the env's thread.
 */
final class Occupancy {
    private static final String REMEDY = "give each client its own, with hostPerClient or yonder serve --per-client";

    private final String name;
    /** The client that last reset or stepped the env, or that has claimed it. */
    private @Nullable Link user;

    private boolean claimed;
    private boolean warned;

    Occupancy(String name) {
        this.name = name;
    }

    void claim(Link client) {
        if (isTakenFrom(client)) {
            throw inUse();
        }
        user = client;
        claimed = true;
    }

    /** Must be called before a client moves the env. */
    void admit(Link client, String method) {
        if (isTakenFrom(client)) {
            if (claimed) {
                throw inUse();
            } else if (!warned) {
                warned = true;
                System.getLogger("dev.yonder")
                        .log(
                                Level.WARNING,
                                client.peer() + " calls " + method + " on '" + name + "', which another client is"
                                        + " stepping, so they share its episodes. If that is a mistake, " + REMEDY);
            }
        }
        claimed &= client.equals(user);
        user = client;
    }

    void release(Link client) {
        if (client.equals(user)) {
            user = null;
            claimed = false;
        }
    }

    private boolean isTakenFrom(Link client) {
        return user != null && !user.equals(client) && !user.isClosed();
    }

    private IllegalStateException inUse() {
        return new IllegalStateException("another client is stepping '" + name + "'; close that one, or " + REMEDY);
    }
}
