package dev.yonder.objects.session;

import dev.yonder.api.Connection;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.api.Task;
import dev.yonder.api.YonderException;
import dev.yonder.concurrent.Workers;
import dev.yonder.dispatch.Scheduler;
import dev.yonder.link.Link;
import dev.yonder.link.LinkGroup;
import dev.yonder.link.LinkOptions;
import dev.yonder.link.calls.Quota;
import dev.yonder.objects.call.TaskCall;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.ObjectOptions;
import dev.yonder.objects.model.Service;
import dev.yonder.objects.proxy.Proxies;
import dev.yonder.objects.serve.AwaitedFutures;
import dev.yonder.objects.types.JavaType;
import dev.yonder.transport.Address;
import dev.yonder.transport.TlsOptions;
import dev.yonder.wire.WireException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the connections of one server, or the one of a client, share. */
public final class Endpoint {
    private static final AtomicBoolean HAS_CONNECTED = new AtomicBoolean();

    final @Nullable Service service;
    final LinkGroup links;
    final Scheduler scheduler;
    final LocalTypes types;
    final Quota descriptionBytes;
    final AwaitedFutures awaited = new AwaitedFutures();

    /** The context class loader that served code sees. */
    final @Nullable ClassLoader loader;

    private Endpoint(LinkOptions linkOptions, ObjectOptions options, @Nullable Service service) {
        this.service = service;
        ClassLoader ofThread = Thread.currentThread().getContextClassLoader();
        this.loader = service == null ? ofThread : service.loaderBeside(ofThread);
        this.links = new LinkGroup(linkOptions);
        this.scheduler = new Scheduler(options.dispatch(), links);
        this.types = new LocalTypes(options, loader, /* isServer= */ service != null);
        this.descriptionBytes = links.newQuota(options.maxDescriptionBytes());
        links.clock().everyStep(new Sweeper(links.links()));
    }

    public static Server serve(String address, LinkOptions linkOptions, ObjectOptions options, Service service) {
        if (options.trustsPeers()) {
            TlsOptions tls = linkOptions.transport().tls();
            linkOptions.admission().checkTrust(Address.parse(address), tls.requiresClientCertificates());
        }
        Endpoint endpoint = new Endpoint(linkOptions, options, service);
        if (service.type() != null) {
            endpoint.types.known.use(JavaType.of(service.type()));
        }
        return new ObjectServer(endpoint, endpoint.links.listen(address, link -> new Session(endpoint, link)));
    }

    public static Connection connect(String address, LinkOptions linkOptions, ObjectOptions options) {
        if (options.trustsPeers()) {
            TlsOptions tls = linkOptions.transport().tls();
            boolean hasIdentity = tls.certificates() != null || tls.context() != null;
            linkOptions.admission().checkTrust(Address.parse(address), hasIdentity);
        }
        if (!HAS_CONNECTED.getAndSet(true)) {
            // The code that makes a proxy needs no peer, so another core can load it meanwhile.
            Workers.run(() -> Proxies.prepare(Runnable.class));
        }
        Endpoint endpoint = new Endpoint(linkOptions, options, null);
        Link link = endpoint.links.connect(address, opened -> new Session(endpoint, opened));
        Session session = (Session) link.handler();
        var unused = session.connection.closeReason.thenRun(endpoint.scheduler::close);
        try {
            Map<String, ?> answer = link.greet(endpoint.scheduler.promises());
            if (!link.settings().isYonder() || Boolean.FALSE.equals(answer.get("objects"))) {
                throw new RefusedException("it is a UniEnv server, which has no objects; list its resources with"
                        + " yonder describe, and reach them with Envs.connect, from yonder-env");
            }
        } catch (YonderException | WireException e) {
            link.close();
            String message = "Cannot connect to " + address + ": " + e.getMessage();
            throw e instanceof RefusedException
                    ? new RefusedException(message, e, false)
                    : new NotRunException(message, e);
        }
        return session.connection;
    }

    /** Has calls that fail because {@code connection} has ended give {@code fate}, which may block, as the reason. */
    public static void explainLoss(Connection connection, Supplier<@Nullable String> fate) {
        ((ObjectConnection) connection).fate = fate;
    }

    /** Has the peer of {@code connection} run a task, and waits for its result. */
    public static @Nullable Object call(Connection connection, Task<?> task) {
        return TaskCall.run(((ObjectConnection) connection).pipeline.get(), task);
    }

    void close() {
        links.close(scheduler::close);
    }

    private record ObjectServer(Endpoint endpoint, String address) implements Server {
        @Override
        public List<Connection> connections() {
            return endpoint.links.links().stream()
                    .filter(link -> link.settings().isAgreed())
                    .<Connection>map(link -> ((Session) link.handler()).connection)
                    .toList();
        }

        @Override
        public void close() {
            endpoint.close();
        }

        @Override
        public String toString() {
            return "Server on " + address;
        }
    }
}
