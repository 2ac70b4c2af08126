package dev.yonder.env.server;

import dev.yonder.link.Link;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two clients from stepping one env by accident. A client of {@code yonder.gym} claims the env for itself. Other
 * clients may take it over, but the one that had it then cannot go on with its episode. It is used on the env's thread.
 */
final class Occupancy {
    private static final String REMEDY = "give each client its own, with hostPerClient or yonder serve --per-client";

    private final String name;
    /** The clients that have had the env taken from them, and have not started an episode since. */
    private final Set<Link> displaced = new HashSet<>();
    /** The client that last reset or stepped the env, or that has claimed it. */
    private @Nullable Link user;

    private boolean claimed;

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

    /**
     * Must be called before a client moves the env.
     *
     * @param needsOwnEpisode whether the call would be wrong if another client had moved the env in between
     */
    void admit(Link client, boolean needsOwnEpisode) {
        if (claimed && isTakenFrom(client)) {
            throw inUse();
        } else if (displaced.contains(client) && needsOwnEpisode) {
            throw new IllegalStateException("another client has reset or stepped '" + name
                    + "' in the middle of this client's episode; " + REMEDY
                    + ", or call allowSharedEpisodes() on the server's builder if they are meant to take turns");
        }
        if (!client.equals(user)) {
            if (user != null) {
                displaced.add(user);
            }
            displaced.removeIf(other -> other.equals(client) || other.isClosed());
            user = client;
            claimed = false;
        }
    }

    void release(Link client) {
        displaced.remove(client);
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
