package dev.yonder.objects.session;

import dev.yonder.api.OverloadedException;
import dev.yonder.api.RefusedException;
import dev.yonder.dispatch.Scheduler;
import dev.yonder.link.Handler;
import dev.yonder.link.Link;
import dev.yonder.link.LinkOptions;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.calls.Sender;
import dev.yonder.link.io.Work;
import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.call.CallPipeline;
import dev.yonder.objects.marshal.BoxingTable;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.mirror.Mirrors;
import dev.yonder.objects.mirror.Originals;
import dev.yonder.objects.mirror.Updates;
import dev.yonder.objects.model.DescriptionTable;
import dev.yonder.objects.model.Frozen;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.ObjectOptions;
import dev.yonder.objects.proxy.ProxyFactory;
import dev.yonder.objects.refs.Collector;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.ExportTable;
import dev.yonder.objects.refs.ImportTable;
import dev.yonder.objects.serve.RequestRouter;
import dev.yonder.objects.serve.RootObject;
import dev.yonder.objects.serve.ServingContext;
import dev.yonder.observe.Interception;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Failure;
import dev.yonder.protocol.Messages;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Request;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.Dialect;
import dev.yonder.wire.value.Tagged;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Wires up the objects' side of one link, and takes each of its messages to the part that it is for. */
final class Session implements Handler {
    final ExportTable exports;
    final ImportTable imports;
    final CallPipeline pipeline;
    final ObjectConnection connection;

    private final DescriptionTable descriptions;
    private final Updates updates;
    private final Originals originals;
    private final Mirrors mirrors;
    private final RootObject root;
    private final RequestRouter router;
    private final Scheduler.Route route;
    private final Sender sender;
    private final Map<String, Object> promises;

    Session(Endpoint endpoint, Link link) {
        LocalTypes types = endpoint.types;
        ObjectOptions options = types.options;
        LinkOptions linkOptions = endpoint.links.options();
        this.sender = link.sender();
        this.descriptions = new DescriptionTable(sender, options.maxDescriptions(), endpoint.descriptionBytes);
        this.exports =
                new ExportTable(options.maxExports(), () -> sender.notice(Messages.COLLECT, null), sender::expectWait);
        this.imports = new ImportTable(descriptions, pairs -> sender.notice(Messages.RELEASE, pairs));
        Supplier<CallPipeline> calls = this::pipeline;
        this.connection = new ObjectConnection(link, exports, imports, calls, linkOptions.closeGrace());

        this.updates = new Updates(calls);
        this.originals = new Originals(types, exports, updates);
        this.mirrors = new Mirrors(types, calls, updates);
        ProxyFactory proxies = new ProxyFactory(types, descriptions, calls, mirrors, linkOptions.closeGrace());
        Marshaller marshaller = new Marshaller(
                types,
                descriptions,
                exports,
                imports,
                proxies,
                new BoxingTable(),
                sender::settings,
                linkOptions.own().maxElements());
        CallOrder order = new CallOrder(updates::beforeCall);
        Interception interception = new Interception(options.observer(), connection);
        this.pipeline = new CallPipeline(link.outgoing(), sender, marshaller, order, interception, connection::explain);

        this.root = new RootObject(endpoint.service, link.incoming(), sender);
        this.router = new RequestRouter(
                new ServingContext(
                        marshaller,
                        exports,
                        link.incoming(),
                        order,
                        originals,
                        updates,
                        interception,
                        endpoint.awaited,
                        pipeline.coroutines,
                        endpoint.loader,
                        endpoint.service == null),
                root,
                pipeline);
        this.route = endpoint.scheduler.newRoute(sender.reader(), endpoint.loader);
        this.promises = endpoint.scheduler.promises();
    }

    /** Lets go of what the garbage collector has found unused. */
    void sweep() {
        pipeline.marshaller.dropCollected();
        mirrors.sweep();
        originals.sweep();
        imports.releaseCollected();
    }

    @Override
    public Dialect extend(Dialect base) {
        return base.withTags(Tags.ALL, this::resolve);
    }

    @Override
    public void onHello(IncomingCall call, Map<String, @Nullable Object> answer) {
        answer.put("resources", Map.of());
        answer.putAll(promises);
        Handler.super.onHello(call, answer);
    }

    @Override
    public @Nullable Work onRequest(IncomingCall call) {
        Request request = call.request();
        if (!sender.settings().isYonder()) {
            call.reject(new Failure("KeyError", PeerText.printable(request.resource()), ""));
        } else if (request.resource().equals("") && request.method().equals(Operations.PING)) {
            call.run(() -> call.reply(null, null));
        } else {
            try {
                return route.dispatch(router.jobFor(call));
            } catch (RefusedException | OverloadedException e) {
                call.reject(e);
            }
        }
        return null;
    }

    @Override
    public void onNotice(String name, @Nullable Object value) {
        switch (name) {
            case Messages.TYPE -> descriptions.learnType(value);
            case Messages.SCHEMA -> descriptions.learnSchema(value);
            case Messages.RELEASE -> exports.release(Expect.list(value));
            case Messages.COLLECT -> Collector.request(imports, () -> sender.notice(Messages.COLLECTED, null));
            case Messages.COLLECTED -> exports.collected();
            case Messages.ENDED -> Expect.list(value).forEach(thread -> route.endPartner(Expect.integer(thread)));
            case Messages.CLOSING -> connection.retired.complete("the peer is closing");
            default -> {}
        }
    }

    @Override
    public boolean isSettled() {
        return pipeline.isSettled();
    }

    @Override
    public void onClose(String reason) {
        updates.close();
        exports.close();
        imports.clear();
        descriptions.close();
        route.close();
        root.end();
        connection.closed(reason);
    }

    private CallPipeline pipeline() {
        return pipeline;
    }

    /** References are resolved in arrival order, on the reader, so that a release cannot overtake a use. */
    private Object resolve(String tag, @Nullable Object value) {
        return switch (tag) {
            case Tags.REF -> imports.receive(Expect.list(value, 2));
            case Tags.HOME -> new Export.Returned(exports.find(Expect.integer(value)));
            case Tags.NON_NULL, Tags.REPEATED, Tags.STREAMED -> new Frozen.Marked(tag, Expect.list(value));
            default -> new Tagged(tag, value);
        };
    }
}
