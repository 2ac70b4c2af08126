package dev.yonder.cli.error;

import dev.yonder.api.RefusedException;
import dev.yonder.api.YonderException;
import dev.yonder.transport.TlsSetupException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The exit codes. Scripts rely on them. */
public enum Exit {
    OK(0, "Success."),
    FAILED(1, "The method or constructor threw, or a frame is invalid."),
    USAGE(2, "An option, argument or file cannot be used."),
    UNAVAILABLE(3, "The address cannot be reached or bound; nothing ran."),
    REFUSED(4, "The server refused; nothing ran, and trying again will not help."),
    MAY_HAVE_RUN(5, "The call may have run, but its result did not arrive.");

    public final int code;
    private final String meaning;

    Exit(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    public static Exit of(Throwable failure) {
        if (failure instanceof Problem problem) {
            return problem.exit;
        } else if (failure instanceof YonderException own) {
            return own.mayHaveRun() ? MAY_HAVE_RUN : own instanceof RefusedException ? REFUSED : ofUnopened(own);
        }
        return failure instanceof IllegalArgumentException ? USAGE : FAILED;
    }

    /** For an address that could not be reached or bound. */
    public static Exit ofUnopened(Throwable failure) {
        return failure.getCause() instanceof TlsSetupException ? USAGE : UNAVAILABLE;
    }

    public static Map<String, String> meanings() {
        Map<String, String> meanings = new LinkedHashMap<>();
        for (Exit exit : values()) {
            meanings.put(String.valueOf(exit.code), exit.meaning);
        }
        return meanings;
    }
}
