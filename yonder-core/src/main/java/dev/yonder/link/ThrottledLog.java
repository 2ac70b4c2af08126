package dev.yonder.link;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.protocol.PeerText;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;

/** Logs something that a stranger can cause: a few warnings a minute, and then how many were left out. */
final class ThrottledLog {
    private static final int LINES_PER_PERIOD = 10;
    private static final long PERIOD = TimeUnit.MINUTES.toNanos(1);

    @GuardedBy("this")
    private long periodEnd = System.nanoTime();

    @GuardedBy("this")
    private int linesLeft;

    @GuardedBy("this")
    private long omitted;

    void write(String text) {
        String line = PeerText.printable(text);
        synchronized (this) {
            long now = System.nanoTime();
            if (now - periodEnd >= 0) {
                periodEnd = now + PERIOD;
                linesLeft = LINES_PER_PERIOD;
            }
            if (linesLeft == 0) {
                omitted++;
                return;
            }
            line += omitted > 0 ? " (" + omitted + " like it were not logged)" : "";
            line += --linesLeft == 0 ? " (more like it in this minute are only counted)" : "";
            omitted = 0;
        }
        System.getLogger("dev.yonder").log(Level.WARNING, line);
    }
}
