package dev.yonder.transport;

import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;

/** Closing where nobody could act on a failure. */
public final class Quietly {
    private Quietly() {}

    public static void close(Closeable resource) {
        try {
            resource.close();
        } catch (IOException e) {
            System.getLogger("dev.yonder").log(Level.DEBUG, "Closing failed", e);
        }
    }
}
