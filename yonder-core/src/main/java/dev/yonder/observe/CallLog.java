package dev.yonder.observe;

import dev.yonder.api.Call;
import dev.yonder.api.Interceptor;
import dev.yonder.protocol.PeerText;
import dev.yonder.transport.Listener;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Logs one line for each call. It leaves out metadata and an exception's message, which often quotes an argument. */
final class CallLog implements Interceptor {
    static final String PROPERTY = "yonder.logCalls";

    private final Logger logger = System.getLogger("dev.yonder.calls");
    private final Level level;

    private CallLog(Level level) {
        this.level = level;
    }

    /** Puts a log in front of {@code interceptors}, unless {@code setting} turns it off. */
    static void addTo(List<Interceptor> interceptors, String setting) {
        Level level = levelOf(setting);
        if (level != Level.OFF) {
            interceptors.add(0, new CallLog(level));
        }
    }

    @Override
    public @Nullable Listener onCall(Call call) {
        if (!logger.isLoggable(level)) {
            return null;
        }
        long start = System.nanoTime();
        return failure -> logger.log(level, line(call, System.nanoTime() - start, failure));
    }

    private static String line(Call call, long nanos, @Nullable Throwable failure) {
        return String.format(
                Locale.ROOT,
                "%s (%s) %.3f ms %s",
                PeerText.printable(call),
                call.kind().name().toLowerCase(Locale.ROOT),
                nanos / 1e6,
                failure == null ? "ok" : failure.getClass().getName());
    }

    private static Level levelOf(String setting) {
        try {
            return switch (setting) {
                case "", "true" -> Level.INFO;
                case "false" -> Level.OFF;
                default -> Level.valueOf(setting.toUpperCase(Locale.ROOT));
            };
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    PROPERTY + " is \"" + setting + "\"; it must be a level, such as info, debug or off", e);
        }
    }
}
