package dev.yonder.observe;

import dev.yonder.api.Call;
import dev.yonder.api.Connection;
import dev.yonder.protocol.PeerText;
import java.util.Map;

/** Shows one connection's calls to its endpoint's interceptors. Each method throws if one of them does. */
public record Interception(Observer observer, Connection connection) {
    public boolean isOn() {
        return observer.isOn();
    }

    public Watch outgoing(Call.Kind kind, String name, Map<String, String> metadata) {
        // The name of a type may be the peer's.
        return begin(new Watch(connection, /* incoming= */ false, kind, PeerText.printable(name), metadata));
    }

    public Watch incoming(Call.Kind kind, String name, Map<String, String> metadata) {
        return begin(new Watch(connection, /* incoming= */ true, kind, name, metadata));
    }

    private Watch begin(Watch watch) {
        watch.begin(observer);
        return watch;
    }
}
