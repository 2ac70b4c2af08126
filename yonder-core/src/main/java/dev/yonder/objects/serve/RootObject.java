package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.concurrent.Timer;
import dev.yonder.concurrent.Workers;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.calls.IncomingCalls;
import dev.yonder.link.calls.Sender;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.model.Service;
import dev.yonder.protocol.PeerText;
import java.lang.System.Logger.Level;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The object that one connection is served. A factory's is made when first asked for, and closed with the link. */
public final class RootObject {
    private static final long RECHECK = TimeUnit.MILLISECONDS.toNanos(10);

    private final @Nullable Service service;
    private final IncomingCalls calls;
    private final Sender link;
    private volatile @Nullable Object object;

    public RootObject(@Nullable Service service, IncomingCalls calls, Sender link) {
        this.calls = calls;
        this.service = service;
        this.link = link;
    }

    /** Handing out an object that exists runs none of its code, and so need not wait for other clients' calls. */
    boolean needsGuard() {
        return service != null && service.perClient();
    }

    synchronized Object send(Boxer boxer) throws InvocationTargetException {
        if (service == null) {
            throw new RefusedException("the peer is a client, and serves no root");
        }
        Object root = object;
        // Only a factory's object is kept: a worker's root changes once, from its class to its object.
        if (root == null || !service.perClient()) {
            try {
                root = service.source().get();
            } catch (RuntimeException | Error e) {
                throw new InvocationTargetException(e);
            }
            object = root;
        }
        return boxer.export(root, service.typeOf(root));
    }

    /** Closes a client's own object, once none of that client's calls is running. */
    public void end() {
        if (service == null || !service.perClient()) {
            return;
        }
        if (calls.all().stream().anyMatch(IncomingCall::isRunning)) {
            Timer.after(RECHECK, this::end);
        } else if (object instanceof AutoCloseable closeable) {
            Workers.run(() -> close(closeable));
        }
    }

    private void close(AutoCloseable closeable) {
        try {
            closeable.close();
        } catch (Exception e) {
            System.getLogger("dev.yonder")
                    .log(Level.WARNING, "Closing the service of " + link.peer() + " failed:" + PeerText.trace(e));
        }
    }
}
