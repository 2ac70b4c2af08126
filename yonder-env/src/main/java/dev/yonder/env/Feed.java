package dev.yonder.env;

import dev.yonder.protocol.PeerText;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.Tuple;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An env's subscribers, on its root's thread. Each has at most one event being written and one waiting, which a newer
 * one replaces. The one that waits is not even encoded, so a subscriber that does not read costs a step nothing.
 */
final class Feed {
    private final Hosted env;
    private final Map<Guest, Follower> followers = new LinkedHashMap<>();
    private long sequence;

    Feed(Hosted env) {
        this.env = env;
    }

    void add(Guest guest) {
        followers.computeIfAbsent(guest, Follower::new);
    }

    void remove(Guest guest) {
        Follower follower = followers.remove(guest);
        if (follower != null) {
            follower.waiting = null;
        }
    }

    void publish(String method, Outcome<?> outcome) {
        if (followers.isEmpty()) {
            return;
        }
        long number = ++sequence;
        for (Follower follower : followers.values()) {
            follower.waiting = () -> follower.encode(method, number, outcome);
            follower.catchUp();
        }
    }

    /** Lets go of the env's arrays: drops what waits if a newer result is on its way, and else encodes it. */
    void settle(boolean superseded) {
        for (Follower follower : followers.values()) {
            Supplier<Runnable> waiting = follower.waiting;
            if (superseded) {
                follower.waiting = null;
            } else if (waiting != null) {
                Runnable encoded = waiting.get();
                follower.waiting = () -> encoded;
            }
        }
    }

    /** The root sets one of the two fields and reads the other, and so does the link's writer: one sees both. */
    private final class Follower {
        private final Guest guest;
        private volatile boolean writing;

        /** Encodes the event that waits, and returns what sends it. */
        private volatile @Nullable Supplier<Runnable> waiting;

        Follower(Guest guest) {
            this.guest = guest;
        }

        void catchUp() {
            Supplier<Runnable> event = waiting;
            if (event != null && !writing) {
                waiting = null;
                writing = true;
                event.get().run();
            }
        }

        Runnable encode(String method, long number, Outcome<?> outcome) {
            try {
                Tuple result = Outcomes.toWire(
                        outcome,
                        env.spaces,
                        guest.images(),
                        guest.link.settings().dialect());
                return guest.link.sender().prepareEvent(env.name, List.of(method, number, result), this::written);
            } catch (WireException e) {
                System.getLogger("dev.yonder")
                        .log(
                                Level.WARNING,
                                "Dropping an event of '" + env.name + "' for " + guest.link.peer() + ": "
                                        + PeerText.printable(e.getMessage()));
                return this::written;
            }
        }

        private void written() {
            writing = false;
            if (waiting != null) {
                env.root().thread.execute(this::catchUp);
            }
        }
    }
}
