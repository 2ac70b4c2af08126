package dev.yonder.env.support;

import dev.yonder.protocol.PeerText;
import java.lang.System.Logger.Level;

/** Closes resources where the failure of one must not keep the others open. */
public final class Closing {
    private Closing() {}

    public static void closeLogged(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            System.getLogger("dev.yonder")
                    .log(Level.WARNING, "Closing " + resource.getClass().getName() + " failed:" + PeerText.trace(e));
        }
    }
}
