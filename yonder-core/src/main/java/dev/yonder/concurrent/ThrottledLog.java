package dev.yonder.concurrent;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Logs trouble that may last, or that a stranger can cause: a few warnings a minute, and then how many were left out. */
public final class ThrottledLog {
    private static final int LINES_PER_PERIOD = 10;
    private static final long PERIOD = TimeUnit.MINUTES.toNanos(1);

    @GuardedBy("this")
    private long periodEnd = System.nanoTime();

    @GuardedBy("this")
    private int linesLeft;

    @GuardedBy("this")
    private long omitted;

    /** The text is made only if it is logged. Nothing is thrown, since memory or descriptors may have run out. */
    public void log(Supplier<String> text) {
        Threads.attempt("Logging", () -> {
            String note = admit();
            if (note != null) {
                System.getLogger("dev.yonder").log(Level.WARNING, text.get() + note);
            }
        });
    }

    /** Returns what to add to the line, or null if it is only counted. */
    private synchronized @Nullable String admit() {
        long now = System.nanoTime();
        if (now - periodEnd >= 0) {
            periodEnd = now + PERIOD;
            linesLeft = LINES_PER_PERIOD;
        }
        if (linesLeft == 0) {
            omitted++;
            return null;
        }
        String note = omitted > 0 ? " (" + omitted + " like it were not logged)" : "";
        omitted = 0;
        return --linesLeft == 0 ? note + " (more like it in this minute are only counted)" : note;
    }
}
