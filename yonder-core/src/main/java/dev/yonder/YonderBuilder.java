package dev.yonder;

import dev.yonder.api.ClassFilter;
import dev.yonder.api.Connection;
import dev.yonder.api.Conversion;
import dev.yonder.api.Crossing;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.Interceptor;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import dev.yonder.dispatch.Scheduler;
import dev.yonder.link.LinkOptions;
import dev.yonder.objects.model.Adapter;
import dev.yonder.objects.model.ApiSurvey;
import dev.yonder.objects.model.ByValueClasses;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.model.ObjectOptions;
import dev.yonder.objects.model.Service;
import dev.yonder.objects.session.Endpoint;
import dev.yonder.objects.session.Reconnecting;
import dev.yonder.objects.types.ProgramCode;
import dev.yonder.observe.Observer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options of a server or a client. One builder can start any number of them. */
public final class YonderBuilder extends EndpointBuilder<YonderBuilder> {
    private final List<String> entryClasses = ProgramCode.entryClasses();
    private final Set<Class<?>> allowed = new HashSet<>();
    private final Set<String> allowedPackages = new HashSet<>();
    private final Set<Class<?>> byValue = new HashSet<>();
    private final Set<String> byValuePackages = new HashSet<>();
    private final List<Predicate<Class<?>>> byValueTests = new ArrayList<>();
    private final List<Adapter<?, ?>> adapters = new ArrayList<>();
    private final List<Interceptor> interceptors = new ArrayList<>();
    private System.Logger.@Nullable Level logLevel;
    private boolean trustsPeers;
    private @Nullable Dispatcher dispatcher;
    private @Nullable ThreadFactory threadFactory;
    private int maxPartnerThreads = 8192;
    private @Nullable Duration callTimeout;
    private Duration maxStuck = Duration.ofSeconds(10);
    private int maxExports = (int) Math.min(1 << 22, HEAP / 512);
    private @Nullable Consumer<Connection> onReconnect;
    private int maxCollisions = 1024;
    private int maxProxyClasses = 2048;
    private long maxDescriptionBytes = HEAP / 8;
    private int maxDescriptions = 20_000;

    YonderBuilder() {}

    /** Sets where the peer's calls run. By default a service's calls never overlap, and a client's callbacks may. */
    public YonderBuilder dispatcher(Dispatcher chosen) {
        dispatcher = chosen;
        return this;
    }

    /** Has {@code factory} make the threads that run the peer's calls, other than nested ones. It must not block. */
    public YonderBuilder threadFactory(ThreadFactory factory) {
        threadFactory = Objects.requireNonNull(factory, "factory");
        return this;
    }

    /** Limits the threads that stand for the peers' calling threads. A virtual one counts for a 64th. The default is 8,192. */
    public YonderBuilder maxPartnerThreads(int count) {
        maxPartnerThreads = positive(count, "maxPartnerThreads");
        return this;
    }

    /**
     * Treats every peer as part of this program, which lets it run any code as this user. It may use all public members
     * of an object's real class, call constructors and static methods, and have any class built. A worker and its parent
     * trust each other unasked. On {@code tcp}, {@code ws} and {@code tls} this needs a token or client certificates.
     */
    public YonderBuilder trustPeers() {
        trustsPeers = true;
        return this;
    }

    /**
     * Makes types known beyond those in the signatures. The peer may then have such records, enums and exceptions
     * built, and an object of such a type shows it where a supertype or {@code Object} is declared.
     */
    public YonderBuilder allow(Class<?>... types) {
        allowed.addAll(List.of(types));
        return this;
    }

    /** Makes the records, enums and exceptions of a package and its subpackages known. */
    public YonderBuilder allowPackage(String name) {
        allowedPackages.add(name);
        return this;
    }

    /** Treats classes as if they were marked {@link dev.yonder.api.ByValue}. Both peers need it. */
    public YonderBuilder byValue(Class<?>... types) {
        byValue.addAll(List.of(types));
        return this;
    }

    /**
     * Treats the classes of a package and its subpackages as if they were marked {@link dev.yonder.api.ByValue}, except
     * lambdas, anonymous classes and whatever is {@link AutoCloseable}. Both peers need it.
     */
    public YonderBuilder byValue(String packageName) {
        if (!packageName.matches("[^.*/\\s]+(\\.[^.*/\\s]+)*")) {
            throw new IllegalArgumentException(
                    "byValue takes the name of a package, such as com.example.model, not '" + packageName + "'");
        }
        byValuePackages.add(packageName);
        return this;
    }

    /**
     * The same as {@link #byValue(String)}, for the classes that pass {@code test}. It is never asked about the JDK's.
     * A peer may have any of them built without a constructor, so choose only classes that hold plain data.
     */
    public YonderBuilder byValue(Predicate<Class<?>> test) {
        byValueTests.add(Objects.requireNonNull(test, "test"));
        return this;
    }

    /** The same, for a lambda or method reference. One that captures nothing also goes to this builder's workers. */
    public YonderBuilder byValue(ClassFilter test) {
        return byValue((Predicate<Class<?>>) test);
    }

    /** Has instances of {@code type} cross as a value of type {@code form}, such as a string. Both peers need it. */
    public <T, F> YonderBuilder adapt(
            Class<T> type,
            Class<F> form,
            Function<? super T, ? extends F> toForm,
            Function<? super F, ? extends T> fromForm) {
        adapters.add(new Adapter<>(type, form, toForm, fromForm));
        return this;
    }

    /** The same, for lambdas and method references. Those that capture nothing also go to this builder's workers. */
    public <T, F> YonderBuilder adapt(
            Class<T> type,
            Class<F> form,
            Conversion<? super T, ? extends F> toForm,
            Conversion<? super F, ? extends T> fromForm) {
        adapters.add(new Adapter<>(type, form, toForm, fromForm));
        return this;
    }

    /** Has {@code interceptor} see each call that this end makes or serves, after those that were added before it. */
    public YonderBuilder intercept(Interceptor interceptor) {
        interceptors.add(Objects.requireNonNull(interceptor, "interceptor"));
        return this;
    }

    /**
     * Logs a line for each call, without its values, to the logger {@code dev.yonder.calls}. The default is the level
     * in the system property {@code yonder.logCalls}, or else no log.
     */
    public YonderBuilder logCalls(System.Logger.Level level) {
        logLevel = level;
        return this;
    }

    /**
     * Has {@link #connect} give a connection that comes back, with back-off, when it is lost or its server closes. Its
     * roots go on working; other proxies from before are stale. A call waits for the new connection for as long as
     * {@link #waitForServer} says, or else {@link #connectTimeout}. No call is ever sent twice.
     */
    public YonderBuilder reconnect() {
        return reconnect(connection -> {});
    }

    /** Like {@link #reconnect()}, and runs {@code listener} after each time, to register callbacks again. */
    public YonderBuilder reconnect(Consumer<Connection> listener) {
        onReconnect = listener;
        return this;
    }

    /** Limits each call that this end makes. By default a call may take as long as the peer is alive. */
    public YonderBuilder callTimeout(Duration limit) {
        callTimeout = positive(limit, "callTimeout");
        return this;
    }

    /**
     * Sets how long a call waits behind one that may be waiting for it: for the same peer, or for a lock, latch, queue or
     * the like. The default is 10 s.
     */
    public YonderBuilder maxStuck(Duration limit) {
        maxStuck = positive(limit, "maxStuck");
        return this;
    }

    /** Limits the objects that one connection keeps alive for its peer. The default is 2,048 for each MiB of heap, up to 4,194,304. */
    public YonderBuilder maxExports(int count) {
        maxExports = positive(count, "maxExports");
        return this;
    }

    /** Limits the types described in each direction of one connection. The default is 20,000. */
    public YonderBuilder maxDescriptions(int count) {
        maxDescriptions = positive(count, "maxDescriptions");
        return this;
    }

    /** Limits the memory that descriptions of types take, on all connections. The default is an eighth of the heap. */
    public YonderBuilder maxDescriptionBytes(long bytes) {
        maxDescriptionBytes = positive(bytes, "maxDescriptionBytes");
        return this;
    }

    /** Limits the mixes of several types for which peers can have a proxy class made. The default is 2,048. */
    public YonderBuilder maxProxyClasses(int count) {
        maxProxyClasses = positive(count, "maxProxyClasses");
        return this;
    }

    /** Limits how many keys of a received set or map share a key's hash code, on average. The default is 1,024. */
    public YonderBuilder maxCollisions(int count) {
        maxCollisions = positive(count, "maxCollisions");
        return this;
    }

    /**
     * Reports how each type that can be reached from {@code api} would cross with these options, and which could not.
     * It connects to nothing and initializes no class, so a test can check a whole API.
     */
    public List<Crossing> describe(Class<?>... api) {
        ObjectOptions options = objectOptions(Dispatcher.shared(), trustsPeers);
        return new ApiSurvey(
                        new LocalTypes(options, Thread.currentThread().getContextClassLoader(), /* isServer= */ false))
                .of(List.of(api));
    }

    /** Serves every public member of {@code service}'s class to all clients. */
    public Server serve(String address, Object service) {
        return start(address, Service.of(null, service));
    }

    /** Serves the members of {@code api}, and no others, to all clients. */
    public <T> Server serve(String address, Class<T> api, T service) {
        return start(address, Service.of(api, service));
    }

    /** Serves a generic type: {@code serve(address, new TypeRef<List<Item>>() {}, items)}. */
    public <T> Server serve(String address, TypeRef<T> api, T service) {
        return start(address, Service.of(api.type(), service));
    }

    /** Serves each client an object of its own. One that is {@link AutoCloseable} is closed when its client leaves. */
    public <T> Server serveEach(String address, Class<T> api, Supplier<? extends T> factory) {
        return start(address, Service.ofEach(api, factory));
    }

    /** The same as {@link #serveEach(String, Class, Supplier)}, with every public member of the objects' class. */
    public Server serveEach(String address, Supplier<?> factory) {
        return start(address, Service.ofEach(null, factory));
    }

    /**
     * Connects to a server.
     *
     * @throws dev.yonder.api.NotRunException if it cannot be reached
     * @throws dev.yonder.api.RefusedException if either end refuses the other's token, certificate or version
     */
    public Connection connect(String address) {
        Supplier<Connection> dial = dialler(address, trustsPeers);
        Connection first = onceServerIsUp(dial);
        return onReconnect == null
                ? first
                : Reconnecting.after(first, dial, patienceForServer(), callTimeout, onReconnect);
    }

    /** Goes on to the options of a child JVM. Those set so far are for this end of the connection to it. */
    public WorkerBuilder worker() {
        return new WorkerBuilder(this);
    }

    /** Makes one try at a time, with the options as they are now. */
    Supplier<Connection> dialler(String address, boolean trusted) {
        LinkOptions links = linkOptions();
        ObjectOptions objects = objectOptions(Dispatcher.threaded(), trusted);
        return () -> Endpoint.connect(address, links, objects);
    }

    Server start(String address, Service service) {
        Dispatcher guard = service.perClient() ? Dispatcher.inline() : Dispatcher.shared();
        return Endpoint.serve(address, linkOptions(), objectOptions(guard, trustsPeers), service);
    }

    ObjectOptions objectOptions(Dispatcher byDefault, boolean trusted) {
        return new ObjectOptions(
                new Scheduler.Options(
                        dispatcher == null
                                ? byDefault
                                : dispatcher.kind() == Dispatcher.Kind.POOLED
                                        ? Dispatcher.pooled(byDefault)
                                        : dispatcher,
                        threadFactory,
                        maxPartnerThreads,
                        maxStuck),
                new Observer(interceptors, logLevel),
                trusted,
                entryClasses,
                Set.copyOf(allowed),
                Set.copyOf(allowedPackages),
                new ByValueClasses(Set.copyOf(byValue), Set.copyOf(byValuePackages), List.copyOf(byValueTests)),
                List.copyOf(adapters),
                callTimeout,
                maxExports,
                maxCollisions,
                maxProxyClasses,
                maxDescriptionBytes,
                maxDescriptions);
    }
}
