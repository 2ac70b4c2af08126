package dev.yonder.trials;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The transports. What their peers share on disk lies in a directory that each trial makes. */
enum Scheme {
    TCP,
    UNIX,
    SHM,
    TLS,
    WS,
    MEMORY;

    static final List<Scheme> BETWEEN_PROCESSES = List.of(TCP, UNIX, SHM, TLS, WS);

    private static final String PASSWORD = "throwaway";

    String freeAddress(Path directory) {
        String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
        return prefix()
                + switch (this) {
                    case TCP, TLS, WS -> "127.0.0.1:0";
                    case UNIX, SHM -> directory.resolve(name).toString();
                    case MEMORY -> name;
                };
    }

    /** The transport that carries this one's bytes. */
    Scheme carrier() {
        return this == TLS || this == WS ? TCP : this;
    }

    /** The same place as {@code address}, under this scheme. */
    String at(String address) {
        return address.replaceFirst("^\\w+://", prefix());
    }

    /** The default options, and for TLS one identity that both ends trust. */
    YonderBuilder options(Path directory) throws IOException, GeneralSecurityException {
        if (this != TLS) {
            return Yonder.builder();
        }
        KeyStore store = KeyStore.getInstance(keyStore(directory).toFile(), PASSWORD.toCharArray());
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        // The JDK would keep every session for a day, which is not the memory that is on trial.
        context.getServerSessionContext().setSessionCacheSize(1);
        context.getClientSessionContext().setSessionCacheSize(1);
        return Yonder.builder().tlsContext(context);
    }

    private String prefix() {
        return name().toLowerCase(Locale.ROOT) + "://";
    }

    private static synchronized Path keyStore(Path directory) throws IOException {
        Path file = directory.resolve("identity.p12");
        if (!Files.exists(file)) {
            String keytool =
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
            new ProcessBuilder(
                            keytool,
                            "-genkeypair",
                            "-keyalg",
                            "EC",
                            "-dname",
                            "CN=trial",
                            "-ext",
                            "san=ip:127.0.0.1",
                            "-storepass",
                            PASSWORD,
                            "-keystore",
                            file.toString())
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        }
        return file;
    }
}
