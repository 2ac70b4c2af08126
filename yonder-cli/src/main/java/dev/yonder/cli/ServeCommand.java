package dev.yonder.cli;

import dev.yonder.EndpointBuilder;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.Server;
import dev.yonder.cli.error.Exit;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.load.ServedClass;
import dev.yonder.env.BaseEnv;
import dev.yonder.env.EnvBuilder;
import dev.yonder.env.EnvServer;
import dev.yonder.env.Envs;
import dev.yonder.env.Resource;
import dev.yonder.link.Admission;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "serve",
        description =
                "Serve an instance of a class, or host it if it is an env. The first line of output is the address.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  yonder serve Calc.java",
            "  yonder serve com.example.Index --class-path 'lib/*' --dispatcher threaded",
            "  yonder serve Cart.java --per-client --listen unix:///tmp/cart.sock"
        })
final class ServeCommand extends Subcommand {
    enum DispatcherName {
        INLINE,
        SHARED,
        THREADED,
        ASYNC,
        POOLED;

        Dispatcher dispatcher() {
            return switch (this) {
                case INLINE -> Dispatcher.inline();
                case SHARED -> Dispatcher.shared();
                case THREADED -> Dispatcher.threaded();
                case ASYNC -> Dispatcher.async();
                case POOLED -> Dispatcher.pooled();
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(paramLabel = "CLASS|FILE.java", description = "It needs a constructor without parameters.")
    String target = "";

    @Option(
            names = {"--class-path", "-cp"},
            paramLabel = "PATH",
            description = "Directories and jars, as for java. Default: the current directory.")
    List<String> classPath = new ArrayList<>();

    @Option(names = "--listen", paramLabel = "ADDRESS", description = "Default: ${DEFAULT-VALUE}, which picks a port.")
    String listen = "tcp://127.0.0.1:0";

    @Option(names = "--as", paramLabel = "INTERFACE", description = "Serve only this type's members.")
    @Nullable
    String api;

    @Option(names = "--per-client", description = "Give each client an instance of its own.")
    boolean perClient;

    @Option(
            names = "--dispatcher",
            paramLabel = "NAME",
            description = "One of ${COMPLETION-CANDIDATES}. By default calls on one instance never overlap.")
    @Nullable
    DispatcherName dispatcherName;

    @Option(
            names = "--grace",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "How long running calls may take after SIGTERM or Ctrl-C. Default: 5.")
    @Nullable
    Duration grace;

    @Option(names = "--require-client-certs", description = "Admit only clients with a certificate from --tls-trust.")
    boolean requiresCertificates;

    @Option(names = "--allow-anyone", description = "Listen beyond loopback with no token or client certificates.")
    boolean allowsAnyone;

    @Option(
            names = "--trust-peers",
            description = "Let clients use any class, and so run any code. Needs unix://, a token or certificates.")
    boolean trustsPeers;

    @Mixin
    EndpointOptions endpoint = new EndpointOptions();

    @Override
    public void run() {
        ServedClass served = ServedClass.load(target, classPath);
        // What the constructor prints must not come before the address.
        PrintStream console = System.out;
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        System.setOut(System.err);
        Thread.currentThread().setContextClassLoader(served.type().getClassLoader());
        try {
            boolean isEnv = api == null && BaseEnv.class.isAssignableFrom(served.type());
            out().println(isEnv ? hostEnv(served) : serveObject(served));
        } catch (UncheckedIOException e) {
            throw new Problem(Exit.ofUnopened(e), String.valueOf(e.getMessage()), e);
        } catch (Admission.Unguarded e) {
            if (trustsPeers) {
                throw Problem.usage("--trust-peers on " + listen + " would let other users run any code as this one;"
                        + " add --token-file, or --require-client-certs with tls://, or listen on unix://");
            }
            throw Problem.usage(listen + " would be open to everyone on the network; listen on 127.0.0.1, or add"
                    + " --token-file, --require-client-certs with tls://, or --allow-anyone");
        } finally {
            System.setOut(console);
            Thread.currentThread().setContextClassLoader(own);
        }
        new CompletableFuture<Void>().join();
    }

    /** Returns the address. */
    private String serveObject(ServedClass served) {
        YonderBuilder builder = withSharedOptions(Yonder.builder());
        if (dispatcherName != null) {
            builder.dispatcher(dispatcherName.dispatcher());
        }
        if (trustsPeers) {
            builder.trustPeers();
        }
        Object instance = perClient ? null : served.newInstance();
        Class<?> type = api == null ? served.type() : served.supertype(api);
        Server server = serve(builder, type, instance, served::newInstance);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> drain(server, instance)));
        return server.address();
    }

    /** Returns the address. */
    private String hostEnv(ServedClass served) {
        String simpleName = served.type().getSimpleName();
        if (dispatcherName != null || trustsPeers) {
            throw Problem.usage("--dispatcher and --trust-peers are for objects, and " + simpleName
                    + " is an env; add --as " + simpleName + " to serve it as an object");
        }
        EnvBuilder builder = withSharedOptions(Envs.builder()).allowOwnMethods();
        String name = simpleName.toLowerCase(Locale.ROOT);
        if (perClient) {
            builder.hostPerClient(name, () -> (Resource) served.newInstance());
        } else {
            builder.host(name, (Resource) served.newInstance());
        }
        EnvServer server = builder.serve(listen);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        return server.address();
    }

    private <B extends EndpointBuilder<B>> B withSharedOptions(B builder) {
        endpoint.applyTo(builder);
        if (grace != null) {
            builder.closeGrace(grace);
        }
        if (requiresCertificates) {
            builder.requireClientCertificates();
        }
        if (allowsAnyone) {
            builder.allowAnyoneOnTheNetwork();
        }
        return builder;
    }

    private <T> Server serve(YonderBuilder builder, Class<T> type, @Nullable Object instance, Supplier<?> factory) {
        return instance != null
                ? builder.serve(listen, type, type.cast(instance))
                : builder.serveEach(listen, type, () -> type.cast(factory.get()));
    }

    private void drain(Server server, @Nullable Object instance) {
        server.close();
        if (instance instanceof AutoCloseable closeable) {
            try {
                closeable.close();
            } catch (Exception e) {
                report(new Problem(Exit.FAILED, "close threw " + e, e));
            }
        }
    }
}
