package dev.yonder.env.server;

import dev.yonder.env.Outcome;
import dev.yonder.env.protocol.ImageCompression;
import dev.yonder.env.protocol.Outcomes;
import dev.yonder.env.support.ResourceSpaces;
import dev.yonder.link.Link;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.WireException;
import dev.yonder.wire.value.Tuple;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends an env's results to its subscribers, from the env's own thread. Each subscriber has at most one event being
 * written and one waiting, which a newer one replaces. A waiting event is not yet encoded, so a subscriber that does
 * not read does not slow the env down.
 */
final class EventPublisher {
    private final String name;
    private final Supplier<ResourceSpaces> spaces;
    private final Executor thread;
    private final Map<Link, Subscriber> subscribers = new LinkedHashMap<>();
    private long sequence;

    EventPublisher(String name, Supplier<ResourceSpaces> spaces, Executor thread) {
        this.name = name;
        this.spaces = spaces;
        this.thread = thread;
    }

    void add(Link link, Supplier<ImageCompression> images) {
        subscribers.computeIfAbsent(link, absent -> new Subscriber(link, images));
    }

    void remove(Link link) {
        Subscriber subscriber = subscribers.remove(link);
        if (subscriber != null) {
            subscriber.waiting = null;
        }
    }

    void publish(String method, Outcome<?> outcome) {
        if (subscribers.isEmpty()) {
            return;
        }
        long number = ++sequence;
        for (Subscriber subscriber : subscribers.values()) {
            subscriber.waiting = () -> subscriber.encode(method, number, outcome);
            subscriber.sendWaiting();
        }
    }

    /** Stops using the env's arrays. A waiting event is dropped if a newer one will follow, and otherwise encoded. */
    void detach(boolean superseded) {
        for (Subscriber subscriber : subscribers.values()) {
            Supplier<Runnable> waiting = subscriber.waiting;
            if (superseded) {
                subscriber.waiting = null;
            } else if (waiting != null) {
                Runnable encoded = waiting.get();
                subscriber.waiting = () -> encoded;
            }
        }
    }

    /**
     * The env's thread sets {@code waiting} and then reads {@code writing}, and the link's writer clears
     * {@code writing} and then reads {@code waiting}. Both are volatile, so at least one of them sends the event.
     */
    private final class Subscriber {
        private final Link link;
        private final Supplier<ImageCompression> images;
        private volatile boolean writing;

        /** Encodes the event that waits, and returns what sends it. */
        private volatile @Nullable Supplier<Runnable> waiting;

        Subscriber(Link link, Supplier<ImageCompression> images) {
            this.link = link;
            this.images = images;
        }

        void sendWaiting() {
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
                        outcome, spaces.get(), images.get(), link.settings().dialect());
                return link.sender().prepareEvent(name, List.of(method, number, result), this::written);
            } catch (WireException e) {
                System.getLogger("dev.yonder")
                        .log(
                                Level.WARNING,
                                "Dropping an event of '" + name + "' for " + link.peer() + ": "
                                        + PeerText.printable(e.getMessage()));
                return this::written;
            }
        }

        private void written() {
            writing = false;
            if (waiting != null) {
                thread.execute(this::sendWaiting);
            }
        }
    }
}
