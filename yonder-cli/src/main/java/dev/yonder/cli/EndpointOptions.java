package dev.yonder.cli;

import dev.yonder.EndpointBuilder;
import dev.yonder.cli.error.Problem;
import dev.yonder.cli.format.ByteOrderMark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that servers and clients share. */
final class EndpointOptions {
    private static final String TOKEN_VARIABLE = "YONDER_TOKEN";

    // There is no option for the token itself, since every user can read a process's arguments.
    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Holds the secret that both ends must have. Default: the variable " + TOKEN_VARIABLE + ".")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--tls-cert",
            paramLabel = "PEM",
            description = "This end's certificate, and any intermediate ones.")
    @Nullable
    Path certificates;

    @Option(names = "--tls-key", paramLabel = "PEM", description = "Its key, unless that is in the same file.")
    @Nullable
    Path key;

    @Option(names = "--tls-trust", paramLabel = "PEM", description = "The authorities to trust. Default: the JDK's.")
    @Nullable
    Path trusted;

    @Option(names = "--max-frame-size", paramLabel = "BYTES", description = "Limit one message. Default: 256 MiB.")
    @Nullable
    Long maxFrameSize;

    <B extends EndpointBuilder<B>> B applyTo(B builder) {
        if (maxFrameSize != null) {
            builder.maxFrameSize(maxFrameSize);
        }
        if (certificates != null) {
            builder.tlsIdentity(certificates, key != null ? key : certificates);
        } else if (key != null) {
            throw Problem.usage("--tls-key needs --tls-cert");
        }
        if (trusted != null) {
            builder.tlsTrust(trusted);
        }
        String token = token();
        return token == null ? builder : builder.token(token);
    }

    private @Nullable String token() {
        try {
            return tokenFile == null ? System.getenv(TOKEN_VARIABLE) : ByteOrderMark.strip(Files.readString(tokenFile));
        } catch (IOException e) {
            throw Problem.file("read " + tokenFile, e);
        }
    }
}
