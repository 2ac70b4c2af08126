package dev.yonder.env;

import dev.yonder.api.OverloadedException;
import dev.yonder.dispatch.DedicatedThread;
import dev.yonder.link.Handler;
import dev.yonder.link.Link;
import dev.yonder.link.calls.BlockingCall;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client, as its server sees it: takes each request to the root that is to run it. */
final class Guest implements Handler {
    final Link link;
    private final Catalog catalog;
    private final DedicatedThread.Source source;

    /** For each root, the version up to which this client has been told of its spaces. */
    private final Map<Root, Long> seen = new ConcurrentHashMap<>();

    /** What may have to forget this client when it goes. */
    private final Set<Catalog.Entry> joined = ConcurrentHashMap.newKeySet();

    private volatile Images images = Images.RAW;

    Guest(Catalog catalog, Link link) {
        this.catalog = catalog;
        this.link = link;
        this.source = new DedicatedThread.Source(link.sender().reader());
    }

    @Override
    public boolean needsHello() {
        return false;
    }

    @Override
    public void onHello(IncomingCall call, Map<String, @Nullable Object> fields) {
        answer(call, () -> {
            fields.putAll(greet(call.request().kwargs()));
            call.reply(fields, null);
        });
    }

    @Override
    public @Nullable Work onRequest(IncomingCall call) {
        Request request = call.request();
        String resource = Expect.string(request.resource());
        String method = Expect.string(request.method());
        try {
            if (resource.isEmpty()) {
                onProtocolRequest(method, call);
            } else {
                Catalog.Entry entry = find(resource, "resource");
                queue(entry.root(), call, () -> entry.usedBy(this).serve(this, call));
            }
        } catch (RemoteFailure e) {
            call.reject(Failures.describe(e));
        }
        return null;
    }

    @Override
    public void onClose(String reason) {
        joined.forEach(entry -> entry.root().thread.execute(() -> entry.leave(this)));
    }

    Images images() {
        return images;
    }

    /** The root's thread: sends a result, with the spaces that have changed since this client's last. */
    void reply(IncomingCall call, Root root, @Nullable Object result) {
        long version = root.version();
        long known = version == 0 ? 0 : seen.getOrDefault(root, 0L);
        call.reply(result, known < version ? root.updatesSince(known) : null);
        if (known < version) {
            seen.put(root, version);
        }
    }

    private void onProtocolRequest(String method, IncomingCall call) {
        switch (method) {
            case "subscribe" ->
                manage(call, "environment", entry -> feedOf(entry).add(this));
            case "unsubscribe" -> manage(call, "environment", this::unsubscribe);
            case "release" ->
                manage(call, "factory", entry -> onDemand(entry, call).leave(this));
            case "open" -> {
                OnDemand entry = onDemand(join(call, "factory"), call);
                queue(entry.root(), call, () -> {
                    seen.put(entry.root(), entry.root().version());
                    call.reply(entry.open(this), null);
                });
            }
            default ->
                throw new RemoteFailure(
                        "AttributeError", "Unknown protocol method '" + PeerText.printable(method) + "'");
        }
    }

    private Map<String, Object> greet(Map<String, ?> keywords) {
        if (Boolean.TRUE.equals(keywords.get("untyped"))) {
            // Only a client of objects says that, and it may be unable to read a space.
            return Map.of("resources", Map.of(), "objects", false);
        }
        images = Images.fromWire(keywords.get("compress"));
        boolean listsFactories = Boolean.TRUE.equals(keywords.get("factories"));
        Map<String, Object> descriptors = new LinkedHashMap<>();
        catalog.entries().forEach((name, entry) -> {
            if (entry instanceof Hosted || listsFactories) {
                // Read before the spaces, so that a change in between is told twice rather than never.
                seen.putIfAbsent(entry.root(), entry.root().version());
                descriptors.put(name, entry.descriptor());
            }
        });
        // A client of objects would take the link's offer for a promise of them.
        return keywords.containsKey("yonder")
                ? Map.of("resources", descriptors, "objects", false)
                : Map.of("resources", descriptors);
    }

    private void manage(IncomingCall call, String what, Consumer<Catalog.Entry> action) {
        Catalog.Entry entry = join(call, what);
        queue(entry.root(), call, () -> {
            action.accept(entry);
            call.reply(null, null);
        });
    }

    private void unsubscribe(Catalog.Entry entry) {
        // Releasing a resource has already ended its subscription.
        if (!(entry instanceof OnDemand onDemand) || onDemand.isUsedBy(this)) {
            feedOf(entry).remove(this);
        }
    }

    private Feed feedOf(Catalog.Entry entry) {
        Hosted hosted = entry.usedBy(this);
        if (hosted.kind != Kind.ENV) {
            throw Failures.noSuch("environment", hosted.name);
        }
        return hosted.feed;
    }

    private static OnDemand onDemand(Catalog.Entry entry, IncomingCall call) {
        if (entry instanceof OnDemand onDemand) {
            return onDemand;
        }
        throw Failures.noSuch("factory", nameIn(call));
    }

    private Catalog.Entry join(IncomingCall call, String what) {
        Catalog.Entry entry = find(nameIn(call), what);
        joined.add(entry);
        return entry;
    }

    private static String nameIn(IncomingCall call) {
        List<?> args = call.request().args();
        if (args.size() == 1 && args.get(0) instanceof String name) {
            return name;
        }
        throw new RemoteFailure("TypeError", call.request().method() + " takes the name of one resource");
    }

    private Catalog.Entry find(String name, String what) {
        Catalog.Entry entry = catalog.entries().get(name);
        if (entry == null) {
            throw Failures.noSuch(what, name);
        }
        return entry;
    }

    private void queue(Root root, IncomingCall call, Runnable body) {
        call.assign(body, root);
        BlockingCall waiter = call.waiter();
        if (waiter != null && waiter.holds(root)) {
            // The root's own thread made this call, and would wait for itself.
            waiter.post(call, () -> answer(call, body));
        } else {
            source.submit(root.thread, () -> answer(call, body));
        }
    }

    private void answer(IncomingCall call, Runnable body) {
        if (link.isClosed() || link.sender().isCongested()) {
            call.reject(new OverloadedException("the call never ran: too many earlier results are unread", null));
        }
        call.run(() -> {
            try {
                body.run();
            } catch (Exception | Error e) {
                call.fail(Failures.describe(e), null);
            }
        });
    }
}
