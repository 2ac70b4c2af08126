package dev.yonder.observe;

import dev.yonder.api.Call;
import dev.yonder.api.Interceptor;
import dev.yonder.protocol.PeerText;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** One call in a flight recording. */
@Name("dev.yonder.Call")
@Label("Remote Call")
@Description("A call that this process made or served")
@Category("Yonder")
@StackTrace(false)
final class CallEvent extends Event {
    @Label("Name")
    String name = "";

    @Label("Kind")
    String kind = "";

    @Label("Incoming")
    boolean incoming;

    @Label("Peer")
    String peer = "";

    @Label("Failure")
    @Description("The class of the exception, if it failed")
    @Nullable
    String failure;

    static boolean isWanted() {
        return new CallEvent().isEnabled();
    }

    static Interceptor.Listener record(Call call) {
        CallEvent event = new CallEvent();
        event.begin();
        return thrown -> event.finish(call, thrown);
    }

    private void finish(Call call, @Nullable Throwable thrown) {
        end();
        if (shouldCommit()) {
            name = call.name();
            kind = call.kind().name();
            incoming = call.isIncoming();
            peer = PeerText.printable(call.connection().peer());
            failure = thrown == null ? null : thrown.getClass().getName();
            commit();
        }
    }
}
