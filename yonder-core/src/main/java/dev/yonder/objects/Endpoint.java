package dev.yonder.objects;

import dev.yonder.api.Connection;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.api.YonderException;
import dev.yonder.dispatch.Scheduler;
import dev.yonder.link.Link;
import dev.yonder.link.LinkGroup;
import dev.yonder.link.LinkOptions;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.calls.Quota;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.KnownTypes;
import dev.yonder.objects.types.Views;
import dev.yonder.observe.Observer;
import dev.yonder.wire.WireException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the connections of one server, or the one of a client, share. */
public final class Endpoint {
    final ObjectOptions options;
    final @Nullable Service service;
    final LinkGroup links;
    final Scheduler scheduler;
    final Observer observer;
    final KnownTypes known;
    final Views views;
    final Exposures exposures;
    final Quota descriptions;
    final AwaitedFutures awaited = new AwaitedFutures();

    /** Served code sees the context class loader of the thread that made the endpoint. */
    final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

    private final Set<List<Class<?>>> proxyClasses = ConcurrentHashMap.newKeySet();
    private final Map<Class<?>, Kind> kinds = new ConcurrentHashMap<>();

    private Endpoint(LinkOptions linkOptions, ObjectOptions options, @Nullable Service service) {
        this.options = options;
        this.observer = options.observer();
        this.service = service;
        this.links = new LinkGroup(linkOptions);
        this.scheduler = new Scheduler(options.dispatcher(), links.clock(), options.maxStuck());
        List<Class<?>> named = new ArrayList<>(options.allowed());
        named.addAll(options.byValue());
        options.adapters().forEach(adapter -> named.add(adapter.form()));
        this.known = new KnownTypes(named, options.allowedPackages(), loader);
        this.views = new Views(known, options.allowed());
        this.exposures = new Exposures(views, known);
        this.descriptions = links.newQuota(options.maxDescriptionBytes());
        links.clock().everyStep(new Sweeper(links.links()));
    }

    public static Server serve(String address, LinkOptions linkOptions, ObjectOptions options, Service service) {
        Endpoint endpoint = new Endpoint(linkOptions, options, service);
        if (service.type() != null) {
            endpoint.known.use(JavaType.of(service.type()));
        }
        return new ObjectServer(endpoint, endpoint.links.listen(address, link -> new Session(endpoint, link)));
    }

    public static Connection connect(String address, LinkOptions linkOptions, ObjectOptions options) {
        Endpoint endpoint = new Endpoint(linkOptions, options, null);
        Link link = endpoint.links.connect(address, opened -> new Session(endpoint, opened));
        Session session = (Session) link.handler();
        try {
            Map<String, ?> answer = link.greet(Map.of());
            session.peerIsSerial = Boolean.TRUE.equals(answer.get(Session.SERIAL));
            session.peerIsUntyped = Boolean.TRUE.equals(answer.get(Session.UNTYPED));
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

    /** The connection whose call this thread is serving. */
    public static Optional<Connection> caller() {
        IncomingCall call = IncomingCall.current();
        return call != null && call.body() instanceof ServedCall served
                ? Optional.of(served.session.connection)
                : Optional.empty();
    }

    /** Counts a mix of types that a peer has chosen. Its class outlives the connection, since the JDK keeps it. */
    void countProxyClass(List<Class<?>> types) {
        if (!proxyClasses.contains(types) && proxyClasses.size() >= options.maxProxyClasses()) {
            throw new RefusedException("peers have already sent objects with maxProxyClasses ("
                    + options.maxProxyClasses() + ") different mixes of types; raise it on the receiver");
        }
        proxyClasses.add(List.copyOf(types));
    }

    Kind kindOf(Class<?> type) {
        Kind kind = kinds.get(type);
        if (kind == null) {
            kind = Kind.of(type, options);
            kinds.put(type, kind);
        }
        return kind;
    }

    List<Session> sessions() {
        return links.links().stream().map(link -> (Session) link.handler()).toList();
    }

    void close() {
        links.close(scheduler::close);
    }

    private record ObjectServer(Endpoint endpoint, String address) implements Server {
        @Override
        public List<Connection> connections() {
            return endpoint.sessions().stream()
                    .filter(session -> session.link.settings().isAgreed())
                    .<Connection>map(session -> session.connection)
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
