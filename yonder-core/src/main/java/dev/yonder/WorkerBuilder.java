package dev.yonder;

import dev.yonder.api.Connection;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.Task;
import dev.yonder.api.Worker;
import dev.yonder.api.WorkerPool;
import dev.yonder.link.LinkOptions;
import dev.yonder.pool.PoolOptions;
import dev.yonder.pool.ProcessPool;
import dev.yonder.spawn.ClassPaths;
import dev.yonder.spawn.InheritedDefaults;
import dev.yonder.spawn.Launch;
import dev.yonder.spawn.SourceClasses;
import dev.yonder.spawn.Supervisor;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of a child JVM. One builder can start any number of them. */
public final class WorkerBuilder {
    private final YonderBuilder endpoint;
    private final List<String> jvmFlags = new ArrayList<>();
    private final Map<String, @Nullable String> environment = new HashMap<>();
    // These two are read now, since a pool starts workers on threads of its own.
    private final Map<String, byte[]> sourceClasses = SourceClasses.ofCaller();
    private final @Nullable ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();
    private Path javaHome = Path.of(System.getProperty("java.home"));
    private @Nullable List<Path> classPath;
    private @Nullable Path directory;
    private @Nullable String options;
    private OutputStream out = System.out;
    private OutputStream err = System.err;
    private int restarts;
    private @Nullable Task<?> initializer;
    private long renewAfter = Long.MAX_VALUE;
    private int maxQueued = 10_000;

    WorkerBuilder(YonderBuilder endpoint) {
        this.endpoint = endpoint;
    }

    /** Gives the child these jars and directories, and Yonder's own, in place of this program's class path. */
    public WorkerBuilder classPath(Path... entries) {
        classPath = List.of(entries);
        return this;
    }

    /** Adds flags for the child's JVM, such as {@code -Xmx2g}. It inherits only those for assertions and system properties. */
    public WorkerBuilder jvmFlags(String... flags) {
        jvmFlags.addAll(List.of(flags));
        return this;
    }

    /** Sets a variable of the environment that the child inherits, or with null removes it. */
    public WorkerBuilder environment(String name, @Nullable String value) {
        environment.put(name, value);
        return this;
    }

    /** Sets the child's working directory. The default is this process's. */
    public WorkerBuilder directory(Path workingDirectory) {
        directory = workingDirectory;
        return this;
    }

    /** Runs the child on another Java installation, of version 17 or newer. */
    public WorkerBuilder javaHome(Path home) {
        javaHome = home;
        return this;
    }

    /** Forwards the child's output to these streams, which stay open, in place of this process's own. */
    public WorkerBuilder output(OutputStream standardOutput, OutputStream standardError) {
        out = standardOutput;
        err = standardError;
        return this;
    }

    /** Lets {@link Worker#proxy} and {@link Worker#call} start a new child after a crash, this many times in all. The default is never. */
    public WorkerBuilder restarts(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("restarts must not be negative, but is " + count);
        }
        restarts = count;
        return this;
    }

    /** Has the child make an instance of this class, which sets the options of its end, such as a dispatcher. */
    public WorkerBuilder options(Class<? extends Consumer<YonderBuilder>> configurer) {
        options = configurer.getName();
        return this;
    }

    /** Has each worker of a {@link #pool} run {@code task} before any other. Its result is dropped. */
    public WorkerBuilder initializer(Task<?> task) {
        initializer = task;
        return this;
    }

    /**
     * Replaces each worker of a {@link #pool} once it has run this many tasks, or later if proxies of its objects are
     * still in use then. The default is never.
     */
    public WorkerBuilder renewAfter(int tasks) {
        renewAfter = positive("renewAfter", tasks);
        return this;
    }

    /** Sets how many tasks may wait in a {@link #pool} before {@code submit} waits for room. The default is 10,000. */
    public WorkerBuilder maxQueued(int tasks) {
        maxQueued = positive("maxQueued", tasks);
        return this;
    }

    /**
     * Starts {@code size} child JVMs that take tasks from one queue, and waits until they are ready. A worker that ends is
     * replaced, whatever {@link #restarts} says.
     *
     * @throws dev.yonder.api.SpawnException if a JVM or the initializer fails
     */
    public WorkerPool pool(int size) {
        Duration callTimeout =
                endpoint.objectOptions(Dispatcher.threaded(), true).callTimeout();
        PoolOptions settings =
                new PoolOptions(positive("a pool's size", size), maxQueued, renewAfter, initializer, callTimeout);
        Launch launch = launch(null, Void.class);
        return ProcessPool.start(settings, () -> new Supervisor<>(launch, this::connect, Void.class, new Object[0], 0));
    }

    /**
     * Starts a child JVM that has no object of its own, to run tasks in.
     *
     * @throws dev.yonder.api.SpawnException if the JVM fails
     */
    public Worker<Void> start() {
        return start(Void.class, null, Void.class, new Object[0]);
    }

    /**
     * Constructs {@code type} in a child JVM. The constructor is chosen as javac would.
     *
     * @throws dev.yonder.api.SpawnException if the JVM or the constructor fails
     */
    public <T> Worker<T> spawn(Class<T> type, @Nullable Object... arguments) {
        return spawnAs(type, type, arguments);
    }

    /** Like {@link #spawn}, with a proxy of the interface {@code api}. */
    public <T> Worker<T> spawnAs(Class<T> api, Class<? extends T> type, @Nullable Object... arguments) {
        return start(api, type.getName(), type, arguments);
    }

    /**
     * Like {@link #spawn}, for a class that only the child need have. It need not implement {@code api}, since methods
     * match by name and signature. With {@link dev.yonder.api.RemoteObject} as {@code api}, they are called by name.
     */
    public <T> Worker<T> spawnAs(Class<T> api, String className, @Nullable Object... arguments) {
        return start(api, className, api, arguments);
    }

    private <T> Worker<T> start(
            Class<T> api, @Nullable String className, Class<?> local, @Nullable Object[] arguments) {
        if (initializer != null || renewAfter != Long.MAX_VALUE) {
            throw new IllegalStateException(
                    "initializer and renewAfter apply only to a pool; for one worker, use pool(1)");
        }
        return new Supervisor<>(launch(className, local), this::connect, api, arguments.clone(), restarts);
    }

    private Launch launch(@Nullable String className, Class<?> local) {
        Map<String, String> properties = InheritedDefaults.properties(environment.keySet(), jvmFlags);
        properties.put(
                InheritedPolicy.PROPERTY, InheritedPolicy.write(endpoint.objectOptions(Dispatcher.threaded(), true)));
        if (options != null) {
            properties.put(WorkerMain.OPTIONS, options);
        }
        ClassLoader loader = local.getClassLoader() != null ? local.getClassLoader() : contextLoader;
        LinkOptions limits = endpoint.linkOptions();
        return new Launch(
                javaHome,
                properties,
                InheritedDefaults.flags(jvmFlags),
                classPath != null ? classPath : ClassPaths.ofProgram(loader),
                sourceClasses,
                WorkerMain.class.getName(),
                className,
                new HashMap<>(environment),
                directory,
                out,
                err,
                limits.transport().connectTimeout(),
                limits.closeGrace());
    }

    private Connection connect(String address) {
        return endpoint.dialler(address, true).get();
    }

    private static int positive(String name, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(name + " must be at least 1, but is " + value);
        }
        return value;
    }
}
