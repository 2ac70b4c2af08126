package dev.yonder.objects.session;

import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.objects.refs.ExportTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How often one end of a connection has sent and received each object, less the releases. */
public record ReferenceCounts(Map<Long, Long> sent, Map<Long, Long> received) {
    /**
     * Describes each client of {@code server} that none of the server's ends agrees with. A client does not know which
     * end is its own, so any one will do, but only once.
     */
    public static List<String> disagreements(Server server, List<Connection> clients) {
        List<ReferenceCounts> unpaired = new ArrayList<>();
        server.connections().forEach(end -> unpaired.add(of(end)));
        List<String> found = new ArrayList<>();
        for (Connection client : clients) {
            if (client instanceof ObjectConnection
                    && client.isOpen()
                    && client.peer().equals(server.address())) {
                ReferenceCounts counts = of(client);
                if (!unpaired.remove(new ReferenceCounts(/* sent= */ counts.received, /* received= */ counts.sent))) {
                    found.add("a client has " + counts + ", but its server has " + unpaired);
                }
            }
        }
        return found;
    }

    public static ExportTable exportsOf(Connection end) {
        return ((ObjectConnection) end).exports;
    }

    private static ReferenceCounts of(Connection end) {
        ObjectConnection connection = (ObjectConnection) end;
        return new ReferenceCounts(connection.exports.counts(), connection.imports.counts());
    }
}
