package dev.yonder.cli.error;

import dev.yonder.api.YonderException;
import dev.yonder.protocol.PeerText;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A failure that is already put into one sentence for the user. */
public final class Problem extends RuntimeException {
    public final Exit exit;

    public Problem(Exit exit, String sentence, @Nullable Throwable cause) {
        super(sentence, cause);
        this.exit = exit;
    }

    public static Problem usage(String sentence) {
        return new Problem(Exit.USAGE, sentence, null);
    }

    /** Says that one cannot {@code action}, such as "read a.npy". */
    public static Problem file(String action, IOException e) {
        String reason = e.getMessage();
        if (e instanceof NoSuchFileException) {
            reason = "there is no such file or directory";
        } else if (e instanceof AccessDeniedException) {
            reason = "permission is denied";
        } else if (e instanceof CharacterCodingException) {
            reason = "it is not UTF-8 text";
        }
        return new Problem(Exit.USAGE, "Cannot " + action + ": " + reason, e);
    }

    /** Prints one line, and if asked the stack trace. Any of it may be a peer's text. */
    public static void report(Throwable failure, PrintWriter err, boolean withTrace) {
        boolean worded = failure instanceof Problem
                || failure instanceof YonderException
                || failure instanceof IllegalArgumentException;
        err.println("yonder: " + PeerText.printable(worded ? failure.getMessage() : failure));
        if (withTrace) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            trace.toString().lines().forEach(line -> err.println(PeerText.printable(line.replace("\t", "    "))));
        }
        err.flush();
    }
}
