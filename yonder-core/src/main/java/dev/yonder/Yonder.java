package dev.yonder;

import dev.yonder.api.Connection;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import dev.yonder.api.Worker;
import dev.yonder.concurrent.Deadline;
import dev.yonder.objects.proxy.Proxies;
import dev.yonder.objects.serve.ServedCall;
import dev.yonder.observe.Metadata;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves objects, and connects to them.
 *
 * <pre>{@code
 * Server server = Yonder.serve("tcp://127.0.0.1:7000", new Inventory());
 *
 * try (Connection connection = Yonder.connect("tcp://127.0.0.1:7000")) {
 *     Inventory inventory = connection.root(Inventory.class);
 *     inventory.items().add("bolt");
 * }
 * }</pre>
 *
 * A call through a proxy does what the local call would, or throws a {@link dev.yonder.api.YonderException} that says
 * why not.
 */
public final class Yonder {
    private Yonder() {}

    /** Serves every public member of {@code service}'s class, to one call at a time. */
    public static Server serve(String address, Object service) {
        return builder().serve(address, service);
    }

    /** Serves the members of {@code api} and no others, to one call at a time. */
    public static <T> Server serve(String address, Class<T> api, T service) {
        return builder().serve(address, api, service);
    }

    /**
     * Connects to a server.
     *
     * @throws dev.yonder.api.NotRunException if it cannot be reached
     */
    public static Connection connect(String address) {
        return builder().connect(address);
    }

    /**
     * Constructs {@code type} in a child JVM that has this program's class path.
     *
     * <pre>{@code
     * try (Worker<Solver> worker = Yonder.spawn(Solver.class, 42)) {
     *     worker.proxy().solve();
     * }
     * }</pre>
     *
     * @throws dev.yonder.api.SpawnException if the JVM or the constructor fails
     */
    public static <T> Worker<T> spawn(Class<T> type, @Nullable Object... arguments) {
        return worker().spawn(type, arguments);
    }

    /** Starts a child JVM with options. */
    public static WorkerBuilder worker() {
        return builder().worker();
    }

    /** Starts an endpoint with options. */
    public static YonderBuilder builder() {
        return new YonderBuilder();
    }

    /**
     * Returns the connection whose call this thread is serving, which tells who the peer is. It is empty in a local call,
     * and in work that was handed to another thread.
     */
    public static Optional<Connection> caller() {
        return ServedCall.caller();
    }

    /** Returns whether {@code object} stands for a peer's object. */
    public static boolean isProxy(@Nullable Object object) {
        return Proxies.isProxy(object);
    }

    /** Returns the object behind a proxy for use by name, which also reaches its public fields. */
    public static RemoteObject dynamic(Object proxy) {
        return Proxies.dynamic(proxy);
    }

    /**
     * Returns a deep local copy of the object behind a proxy, in one request. It takes in collections, by-value types,
     * and classes whose every field is public or has a public getter.
     *
     * @throws dev.yonder.api.RefusedException for anything else inside it
     */
    public static <T> T snapshot(T proxy) {
        return Proxies.snapshot(proxy);
    }

    /** Lets the owner forget the object now, rather than when the proxy is collected. Later calls on it are refused. */
    public static void release(Object proxy) {
        Proxies.release(proxy);
    }

    /**
     * Returns an iterator that fetches a remote one's elements in growing batches, so that the effects of {@code next}
     * come early. The iterators of collections do so unasked. A local iterator is returned as it is.
     */
    public static <E> Iterator<E> readAhead(Iterator<E> iterator) {
        return Proxies.readAhead(iterator);
    }

    /**
     * Returns another proxy of the same object, whose {@code void} methods return without waiting. They run in the
     * order of their calls, and before any later call by the same thread. A call that writes into an array argument fails.
     * One that fails does not stop the others; the first failure is logged, and thrown by {@link #flush} or by the next
     * such call, which is then not sent.
     */
    public static <T> T oneWay(T proxy) {
        return Proxies.oneWay(proxy);
    }

    /** Waits until the calls made through a {@link #oneWay} proxy have run, and throws the first failure among them. */
    public static void flush(Object oneWayProxy) {
        Proxies.flush(oneWayProxy);
    }

    /**
     * Makes dependent calls in one round trip: {@code chain(db, d -> d.table("a").row(7).name())}.
     *
     * <p>Inside {@code calls}, a call that returns a reference or nothing is put off until a value is needed, so its
     * exception comes from a later call, and names its step. A result that is put off is never {@code null} there, and
     * not {@code ==} the proxy that it stands for.
     */
    @SuppressWarnings("NullAway") // The result is null only if that of calls is.
    public static <T, R extends @Nullable Object> R chain(T proxy, Function<T, R> calls) {
        return Proxies.chain(proxy, calls);
    }

    /** Runs {@code calls}, and sends {@code metadata} with each call that this thread makes in it. */
    public static <T extends @Nullable Object> T withMetadata(Map<String, String> metadata, Supplier<T> calls) {
        return Metadata.with(metadata, calls);
    }

    /** The same as {@link #withMetadata(Map, Supplier)}, for calls without a result. */
    public static void withMetadata(Map<String, String> metadata, Runnable calls) {
        withMetadata(metadata, () -> {
            calls.run();
            return Boolean.TRUE;
        });
    }

    /** Returns the metadata that came with the call which this thread is serving; it is empty outside a call. */
    public static Map<String, String> metadata() {
        return Metadata.incoming();
    }

    /** Returns another proxy of the same object, each of whose calls may take {@code timeout}. */
    public static <T> T withTimeout(T proxy, Duration timeout) {
        return Proxies.withTimeout(proxy, timeout);
    }

    /** Runs {@code calls} with one deadline for all that this thread calls in it, and all that those call in turn. */
    public static <T> T within(Duration timeout, Supplier<T> calls) {
        return Deadline.after(timeout).compute(calls);
    }

    /** The same as {@link #within(Duration, Supplier)}, for calls without a result. */
    public static void within(Duration timeout, Runnable calls) {
        within(timeout, () -> {
            calls.run();
            return Boolean.TRUE;
        });
    }
}
