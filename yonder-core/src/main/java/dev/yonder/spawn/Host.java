package dev.yonder.spawn;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.concurrent.Threads;
import dev.yonder.objects.model.ClassTarget;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.Views;
import dev.yonder.protocol.PeerText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The child's side of a worker. Its root is first a class, and then the object that its constructor has made. */
public final class Host {
    static final String READY = "yonder worker ready";

    /** With the parent gone, nobody else would end a child whose {@code close} or shutdown hook hangs. */
    private static final long PATIENCE_SECONDS = 10;

    private static final int DID_NOT_END = 3;

    private final Rendezvous rendezvous;
    private final InputStream lifeline = System.in;
    private final CompletableFuture<Boolean> parentLeft = new CompletableFuture<>();
    private volatile @Nullable Server server;
    private volatile @Nullable Object object;
    private volatile List<Connection> parent = List.of();

    public Host(String address) {
        this.rendezvous = new Rendezvous(address);
        System.setIn(InputStream.nullInputStream());
        Runtime.getRuntime().addShutdownHook(Threads.create("cleanup", rendezvous::removeAll));
    }

    /** Has {@code serve} listen, and says so. No code of the class runs before the parent calls a constructor. */
    public void open(@Nullable String className, Function<Supplier<Object>, Server> serve)
            throws ReflectiveOperationException {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        Object first = className == null ? new Object() : toConstruct(Class.forName(className, false, loader));
        server = serve.apply(() -> Objects.requireNonNullElse(object, first));
        // One write, so that nothing else that prints can split the line.
        System.out.writeBytes((READY + "\n").getBytes(US_ASCII));
        System.out.flush();
    }

    /** Returns only by ending the JVM. */
    public void serveUntilInputEnds() {
        Threads.create("lifeline", this::watchLifeline).start();
        parentLeft.join();
        Threads.create("watchdog", Host::haltLater).start();
        int code = 0;
        try {
            Objects.requireNonNull(server).close();
            boolean idle = parent.stream().allMatch(end -> end.statistics().servedCalls() == 0);
            if (idle && object instanceof AutoCloseable closeable) {
                closeable.close();
            }
        } catch (Throwable e) {
            System.getLogger("dev.yonder")
                    .log(System.Logger.Level.WARNING, "Closing the worker's object failed:" + PeerText.trace(e));
            code = 1;
        }
        System.exit(code);
    }

    private ClassTarget toConstruct(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers()) || Gate.isForbidden(type)) {
            throw new IllegalArgumentException(
                    type.getName() + " cannot be a worker's object; name a concrete class that can be served");
        }
        if (type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers())) {
            throw new IllegalArgumentException(type.getName() + " is an inner class; make it a static one");
        }
        if (Views.ofStatics(type).named(Operation.CONSTRUCTOR).isEmpty()) {
            throw new IllegalArgumentException(type.getName() + " has no public constructor");
        }
        return new ClassTarget(type, this::construct);
    }

    /** The object is not the call's result, since a record would then be copied. The parent asks for it as the root. */
    private @Nullable Object construct(Constructor<?> constructor, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        beforeConstruction();
        object = Access.construct(constructor, arguments);
        return null;
    }

    /** From here on there is no file that a crash of either process could leave behind. */
    private void beforeConstruction() {
        if (object != null) {
            throw new RefusedException("the worker already has its object");
        }
        rendezvous.remove();
        parent = server == null ? List.of() : server.connections();
        // A fork of the parent may hold the lifeline open.
        parent.forEach(end -> end.onClose(reason -> parentLeft.complete(true)));
    }

    /** The system closes the parent's end of the pipe however the parent ends. */
    private void watchLifeline() {
        try {
            lifeline.transferTo(OutputStream.nullOutputStream());
        } catch (IOException broken) {
            // That too is its end.
        }
        parentLeft.complete(true);
    }

    private static void haltLater() {
        try {
            TimeUnit.SECONDS.sleep(PATIENCE_SECONDS);
        } catch (InterruptedException hurried) {
            // Then it ends sooner.
        }
        Runtime.getRuntime().halt(DID_NOT_END);
    }
}
