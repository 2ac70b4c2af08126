package dev.yonder.env.server;

import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.dispatch.DedicatedThread;
import dev.yonder.env.RemoteFailure;
import dev.yonder.env.protocol.ImageCompression;
import dev.yonder.env.protocol.PythonErrors;
import dev.yonder.env.protocol.ResourceKind;
import dev.yonder.link.Handler;
import dev.yonder.link.Link;
import dev.yonder.link.calls.BlockingCall;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Request;
import dev.yonder.wire.Dialect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client, as its server sees it: takes each request to the group that is to run it. */
final class ClientSession implements Handler {
    private final Link link;
    private final ClientResources resources;
    private final DedicatedThread.Source source;

    /** For each group, the version up to which this client has been told of its spaces. */
    private final Map<ResourceGroup, Long> knownVersions = new ConcurrentHashMap<>();

    /** The entries that this client has opened or subscribed to, which must forget it when it disconnects. */
    private final Set<ResourceTable.Entry> used = ConcurrentHashMap.newKeySet();

    private volatile ImageCompression images = ImageCompression.RAW;
    /** Only the thread that is reading uses this. */
    private @Nullable GymSession gym;

    ClientSession(ClientResources resources, Link link) {
        this.resources = resources;
        this.link = link;
        this.source = new DedicatedThread.Source(link.sender().reader());
    }

    @Override
    public boolean needsHello() {
        return false;
    }

    @Override
    public void onHello(IncomingCall call, Map<String, @Nullable Object> fields) {
        Map<String, ?> keywords = call.request().kwargs();
        Runnable greeting = () -> {
            fields.putAll(greet(keywords));
            call.reply(fields, null);
        };
        if (opensNothing(keywords) && !resources.own().isEmpty()) {
            queue(resources.own().values().iterator().next().group(), call, greeting);
        } else {
            answer(call, greeting);
        }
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
                ResourceTable.Entry entry = resources.find(resource, "resource");
                queue(entry.group(), call, () -> entry.usedBy(this).serve(this, call));
            }
        } catch (RemoteFailure e) {
            call.reject(PythonErrors.describe(e));
        }
        return null;
    }

    @Override
    public void onClose(String reason) {
        used.forEach(entry -> entry.group().thread.execute(() -> entry.forget(this)));
        resources.close();
    }

    Link link() {
        return link;
    }

    boolean mayShareEpisodes() {
        return resources.allowsSharedEpisodes();
    }

    Dialect dialect() {
        return link.settings().dialect();
    }

    ImageCompression images() {
        return images;
    }

    /** Sends a result, with the spaces that changed since this client's last one. Runs on the group's thread. */
    void reply(IncomingCall call, ResourceGroup group, @Nullable Object result) {
        long version = group.version();
        long known = version == 0 ? 0 : knownVersions.getOrDefault(group, 0L);
        call.reply(result, known < version ? group.updatesSince(known) : null);
        if (known < version) {
            knownVersions.put(group, version);
        }
    }

    private void onProtocolRequest(String method, IncomingCall call) {
        if (method.startsWith(GymSession.PREFIX)) {
            onGymRequest(method, call);
            return;
        }
        switch (method) {
            case "root" ->
                call.reject(
                        new RefusedException("the server hosts environments, and has no objects; use yonder.gym.make"));
            case "subscribe" -> manage(call, "environment", this::subscribe);
            case "unsubscribe" -> manage(call, "environment", this::unsubscribe);
            case "release" ->
                manage(call, "factory", entry -> onDemand(entry, call).forget(this));
            case "open" -> {
                OnDemandResource entry = onDemand(join(call, "factory"), call);
                queue(entry.group(), call, () -> {
                    knownVersions.put(entry.group(), entry.group().version());
                    call.reply(entry.open(this), null);
                });
            }
            default ->
                throw new RemoteFailure(
                        "AttributeError", "Unknown protocol method '" + PeerText.printable(method) + "'");
        }
    }

    private void onGymRequest(String method, IncomingCall call) {
        List<?> arguments = call.request().args();
        if ((gym == null) != method.equals("gym.open") || (gym == null && arguments.isEmpty())) {
            throw new RemoteFailure("RuntimeError", "a connection opens one env with gym.open, and does so first");
        }
        GymSession session = gym == null ? resources.gym(arguments.get(0), this) : gym;
        gym = session;
        queue(session.group(), call, () -> call.reply(session.serve(method, arguments), null));
    }

    /** Whether the client knows only the resources that hello describes, so that its own must be built for that. */
    private static boolean opensNothing(Map<String, ?> hello) {
        return !Boolean.TRUE.equals(hello.get("factories")) && !Boolean.TRUE.equals(hello.get("untyped"));
    }

    private Map<String, Object> greet(Map<String, ?> keywords) {
        if (Boolean.TRUE.equals(keywords.get("untyped"))) {
            // Yonder's Python client goes on with gym.open, or asks for a root and is then told that there is none.
            return Map.of("resources", Map.of());
        }
        images = ImageCompression.fromWire(keywords.get("compress"));
        boolean listsFactories = Boolean.TRUE.equals(keywords.get("factories"));
        Map<String, Object> descriptors = new LinkedHashMap<>();
        resources.shared().forEach((name, entry) -> {
            if (entry instanceof HostedResource || listsFactories) {
                // Read before the spaces, so that a change in between is told twice rather than never.
                knownVersions.putIfAbsent(entry.group(), entry.group().version());
                descriptors.put(name, entry.descriptor());
            }
        });
        resources
                .own()
                .forEach(
                        (name, entry) -> descriptors.put(name, listsFactories ? entry.descriptor() : entry.open(this)));
        // A Yonder client would assume that this server has a root object, unless it is told otherwise.
        return keywords.containsKey("yonder")
                ? Map.of("resources", descriptors, "objects", false)
                : Map.of("resources", descriptors);
    }

    private void manage(IncomingCall call, String what, Consumer<ResourceTable.Entry> action) {
        ResourceTable.Entry entry = join(call, what);
        queue(entry.group(), call, () -> {
            action.accept(entry);
            call.reply(null, null);
        });
    }

    private void subscribe(ResourceTable.Entry entry) {
        publisherOf(entry).add(link, this::images);
    }

    private void unsubscribe(ResourceTable.Entry entry) {
        // Releasing a resource has already ended its subscription.
        if (!(entry instanceof OnDemandResource onDemand) || onDemand.isUsedBy(this)) {
            publisherOf(entry).remove(link);
        }
    }

    private EventPublisher publisherOf(ResourceTable.Entry entry) {
        HostedResource hosted = entry.usedBy(this);
        if (hosted.kind != ResourceKind.ENV) {
            throw PythonErrors.noSuch("environment", hosted.name);
        }
        return hosted.publisher;
    }

    private static OnDemandResource onDemand(ResourceTable.Entry entry, IncomingCall call) {
        if (entry instanceof OnDemandResource onDemand) {
            return onDemand;
        }
        throw PythonErrors.noSuch("factory", nameIn(call));
    }

    private ResourceTable.Entry join(IncomingCall call, String what) {
        return use(nameIn(call), what);
    }

    /** Returns the entry of this name, which will be told when this client has gone. */
    ResourceTable.Entry use(String name, String what) {
        ResourceTable.Entry entry = resources.find(name, what);
        used.add(entry);
        return entry;
    }

    private static String nameIn(IncomingCall call) {
        List<?> args = call.request().args();
        if (args.size() == 1 && args.get(0) instanceof String name) {
            return name;
        }
        throw new RemoteFailure("TypeError", call.request().method() + " takes the name of one resource");
    }

    private void queue(ResourceGroup group, IncomingCall call, Runnable body) {
        call.assign(body, group);
        BlockingCall waiter = call.waiter();
        if (waiter != null && waiter.holds(group)) {
            // The group's own thread made this call, and would wait for itself.
            waiter.post(call, () -> answer(call, body));
        } else {
            source.submit(group.thread, new Work() {
                @Override
                public void run() {
                    answer(call, body);
                }

                /** A step may take any time, and the results before it must not wait for that. */
                @Override
                public boolean isBrief() {
                    return false;
                }
            });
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
                call.fail(PythonErrors.describe(e), null);
            }
        });
    }
}
