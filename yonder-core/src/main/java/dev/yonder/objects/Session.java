package dev.yonder.objects;

import dev.yonder.api.Dispatcher;
import dev.yonder.api.RefusedException;
import dev.yonder.dispatch.Scheduler;
import dev.yonder.link.Handler;
import dev.yonder.link.Link;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.io.Work;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.PeerText;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.value.Tagged;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The objects' side of one link: its tables, and what its messages mean. */
final class Session implements Handler {
    static final String SERIAL = "serial";
    static final String UNTYPED = "untyped";
    static final String TYPE = "type";
    static final String SHAPE = "shape";
    static final String RELEASE = "release";
    static final String COLLECT = "collect";
    static final String COLLECTED = "collected";
    static final String PING = "ping";

    final Endpoint endpoint;
    final Link link;
    final Catalog catalog;
    final Exports exports;
    final Imports imports;
    final Root root;
    final ObjectConnection connection;

    /** Counts calls, in either direction, that may have changed something; it only has to differ afterwards. */
    final AtomicInteger activity = new AtomicInteger();

    /** Counts this end's calls that may have changed a collection. */
    final AtomicInteger collectionWrites = new AtomicInteger();

    /** Roughly the size of the one-way calls that the peer has yet to answer. */
    final AtomicLong oneWayBytes = new AtomicLong();

    /** Whether the peer has said that it runs this connection's calls one at a time, in order. */
    volatile boolean peerIsSerial;

    /** Whether the peer has said that it lacks Java's types, as Python does. */
    volatile boolean peerIsUntyped;

    /** What the peer held objects as when it put them where {@code Object} is declared. */
    final WeakIdentityMap<Exposure> heldAs = new WeakIdentityMap<>();

    /** The originals of the exceptions that the peer's callbacks threw, which usually travel straight back. */
    final WeakIdentityMap<Exceptions.Origin> origins = new WeakIdentityMap<>();

    private final Scheduler.Route route;

    /** A reference that has come back; {@code export} is null if the peer had already released it. */
    record Home(@Nullable Export export) {}

    Session(Endpoint endpoint, Link link) {
        this.endpoint = endpoint;
        this.link = link;
        this.catalog = new Catalog(link, endpoint.options.maxDescriptions(), endpoint.descriptions);
        this.exports = new Exports(
                endpoint.options.maxExports(), () -> link.sender().notice(COLLECT, null), link.sender()::expectWait);
        this.imports = new Imports(this);
        this.root = new Root(endpoint.service, link);
        this.connection = new ObjectConnection(this);
        this.route = endpoint.scheduler.newRoute();
    }

    void noteActivity() {
        // A lost update still changes it.
        activity.setRelease(activity.getPlain() + 1);
    }

    /** Lets go of what the garbage collector has found unused. */
    void sweep() {
        heldAs.dropCollected();
        origins.dropCollected();
        imports.releaseCollected();
    }

    @Override
    public Dialect extend(Dialect base) {
        return base.withTags(Tags.ALL, this::resolve);
    }

    @Override
    public @Nullable Work onRequest(IncomingCall call) {
        Object resource = call.request().resource();
        if (!link.settings().isYonder()) {
            call.reject(new Failure("KeyError", PeerText.printable(resource), ""));
            return null;
        }
        if (resource.equals("") && call.request().method().equals(PING)) {
            call.run(() -> call.reply(null, null));
            return null;
        }
        try {
            return route.dispatch(Requests.jobFor(this, call));
        } catch (RefusedException e) {
            call.reject(e);
            return null;
        }
    }

    @Override
    public void onNotice(String name, @Nullable Object value) {
        switch (name) {
            case TYPE -> catalog.learnType(value);
            case SHAPE -> catalog.learnShape(value);
            case RELEASE -> exports.release(Expect.list(value));
            case COLLECT -> Collector.request(imports, () -> link.sender().notice(COLLECTED, null));
            case COLLECTED -> exports.collected();
            case Messages.CLOSING -> connection.retired.complete("the peer is closing");
            default -> {}
        }
    }

    @Override
    public boolean isSettled() {
        return Unflushed.of(this).stream().allMatch(OneWayCalls::isSettled);
    }

    @Override
    public void onClose(String reason) {
        exports.close();
        imports.clear();
        catalog.close();
        root.end();
        connection.closed(reason);
    }

    /** Whether the peer runs a call that this thread sends to {@code target} after all that were sent before it. */
    boolean runsInOrder(Import target) {
        // A nested call goes past the dispatcher.
        return peerIsSerial && !target.type.traits.isConcurrent() && IncomingCall.current() == null;
    }

    @Override
    public void onHello(IncomingCall call, Map<String, @Nullable Object> answer) {
        peerIsUntyped = Boolean.TRUE.equals(call.request().kwargs().get(UNTYPED));
        Dispatcher.Kind kind = endpoint.options.dispatcher().kind();
        boolean serial = kind == Dispatcher.Kind.INLINE || kind == Dispatcher.Kind.SHARED;
        answer.putAll(Map.of("resources", Map.of(), SERIAL, serial));
        call.run(() -> call.reply(answer, null));
    }

    /** References are resolved in arrival order, on the reader, so that a release cannot overtake a use. */
    private Object resolve(String tag, @Nullable Object value) {
        return switch (tag) {
            case Tags.REF -> imports.receive(Expect.list(value, 2));
            case Tags.HOME -> new Home(exports.find(Expect.integer(value)));
            case Tags.NON_NULL -> new Frozen.NonNull(Expect.list(value));
            default -> new Tagged(tag, value);
        };
    }
}
