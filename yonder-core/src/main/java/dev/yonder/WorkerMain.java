package dev.yonder;

import dev.yonder.api.Dispatcher;
import dev.yonder.objects.model.Service;
import dev.yonder.spawn.Host;
import java.lang.reflect.Constructor;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * The main class of a worker, which a parent in any language can start: {@code WorkerMain ADDRESS [CLASS]}. The page
 * {@code docs/spawn.md} has its contract.
 */
public final class WorkerMain {
    static final String OPTIONS = "yonder.worker.options";

    private static final int CANNOT_START = 2;

    private WorkerMain() {}

    /** Serves one parent on the address, until standard input ends. */
    public static void main(String[] args) {
        if (args.length < 1 || args.length > 2) {
            System.err.println("Usage: java dev.yonder.WorkerMain ADDRESS [CLASS]");
            System.exit(CANNOT_START);
        }
        Host host = new Host(args[0]);
        try {
            // The parent is trusted, and its death shows on standard input, so only its own limits need apply.
            YonderBuilder options = Yonder.builder()
                    .trustPeers()
                    .dispatcher(Dispatcher.threaded())
                    .maxConnections(1)
                    .maxFrameSize(Long.MAX_VALUE / 2)
                    .maxElements(Long.MAX_VALUE / 2)
                    .maxSilence(Duration.ofDays(365));
            configure(options);
            // The first adapter for a class wins, so the worker's own come before its parent's.
            InheritedPolicy.apply(
                    System.getProperty(InheritedPolicy.PROPERTY, ""),
                    options,
                    Thread.currentThread().getContextClassLoader());
            host.open(args.length > 1 ? args[1] : null, root -> options.start(args[0], new Service(null, root, false)));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            System.err.println(
                    e instanceof ClassNotFoundException
                            ? e.getMessage() + " is not on the worker's class path; add its jar or directory"
                            : e);
            System.exit(CANNOT_START);
        }
        host.serveUntilInputEnds();
    }

    @SuppressWarnings("unchecked") // WorkerBuilder.options takes no other kind of class.
    private static void configure(YonderBuilder options) throws ReflectiveOperationException {
        String name = System.getProperty(OPTIONS);
        if (name != null) {
            Constructor<?> constructor = Class.forName(
                            name, true, Thread.currentThread().getContextClassLoader())
                    .getDeclaredConstructor();
            constructor.setAccessible(true);
            ((Consumer<YonderBuilder>) constructor.newInstance()).accept(options);
        }
    }
}
