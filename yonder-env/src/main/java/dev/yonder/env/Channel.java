package dev.yonder.env;

import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.link.Link;
import dev.yonder.link.LinkGroup;
import dev.yonder.link.LinkOptions;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Reply;
import dev.yonder.protocol.Request;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.WireException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The client's side of the link: it makes calls, and keeps descriptors and subscriptions up to date. */
final class Channel {
    final Link link;
    final Subscriptions subscriptions;
    private final @Nullable Duration callTimeout;

    /** As hello listed them. */
    private final Map<String, Map<String, @Nullable Object>> listed = new LinkedHashMap<>();

    /** Holds the resources that are hosted on demand only while they are open. */
    private final Map<String, Handle> handles;

    private Channel(
            Link link,
            Map<String, Handle> handles,
            Map<String, @Nullable Object> descriptors,
            @Nullable Duration callTimeout) {
        this.link = link;
        this.handles = handles;
        this.subscriptions = (Subscriptions) link.handler();
        this.callTimeout = callTimeout;
        descriptors.forEach((name, descriptor) -> listed.put(name, Expect.object(descriptor)));
    }

    static Channel open(String address, LinkOptions options, Images images, @Nullable Duration callTimeout) {
        Map<String, @Nullable Object> keywords = new LinkedHashMap<>();
        keywords.put("compress", images.toWire());
        keywords.put("max_frame_size", options.stock().maxFrameSize());
        keywords.put("factories", true);
        Map<String, Handle> handles = new ConcurrentHashMap<>();
        Link link = new LinkGroup(options).connect(address, opened -> new Subscriptions(handles));
        try {
            Channel channel = new Channel(
                    link, handles, Expect.object(link.greet(keywords).get("resources")), callTimeout);
            channel.listed.forEach((name, descriptor) -> {
                if (descriptor.get("kind") != null) {
                    handles.put(name, new Handle(channel, name, descriptor));
                }
            });
            return channel;
        } catch (YonderException | WireException e) {
            link.close();
            String message = "Cannot connect to " + address + ": " + e.getMessage();
            throw e instanceof RefusedException
                    ? new RefusedException(message, e, false)
                    : new NotRunException(message, e);
        }
    }

    Set<String> names() {
        return Collections.unmodifiableSet(listed.keySet());
    }

    /** Opens the resource if it is hosted on demand. */
    synchronized Handle handle(String name) {
        if (!listed.containsKey(name)) {
            throw new NoSuchElementException(link.peer() + " hosts no '" + PeerText.printable(name) + "'; it has "
                    + PeerText.printable(names()));
        }
        Handle handle = handles.get(name);
        if (handle == null) {
            handle = new Handle(this, name, Expect.object(manage("open", name)));
            handles.put(name, handle);
        }
        return handle;
    }

    synchronized void release(Handle handle) {
        if (handles.remove(handle.name, handle)) {
            subscriptions.end(handle.name, "it was released");
            letGo("release", handle.name);
        }
    }

    synchronized <O> Subscription<O> subscribe(Handle env) {
        Subscription<O> subscription = new Subscription<>(env);
        subscriptions.add(subscription);
        try {
            manage("subscribe", env.name);
        } catch (RuntimeException e) {
            subscriptions.remove(subscription);
            throw e;
        }
        return subscription;
    }

    synchronized void unsubscribe(Subscription<?> subscription) {
        if (subscriptions.remove(subscription) && !subscriptions.follows(subscription.name())) {
            letGo("unsubscribe", subscription.name());
        }
    }

    Dialect dialect() {
        return link.settings().dialect();
    }

    @Nullable
    Object call(String resource, String method, List<?> args, Map<String, ?> keywords) {
        Deadline deadline = Deadline.forCall(callTimeout);
        Reply reply = link.outgoing()
                .call(new Request(resource, method, args, keywords), deadline)
                .await();
        Failure failure = reply.failure();
        if (failure != null) {
            throw Failures.rebuild(failure);
        }
        return reply.value();
    }

    private @Nullable Object manage(String method, String name) {
        return call("", method, List.of(name), Map.of());
    }

    /** A connection that has ended has let go of everything. */
    private void letGo(String method, String name) {
        try {
            manage(method, name);
        } catch (YonderException e) {
            if (!link.isClosed()) {
                throw e;
            }
        }
    }
}
