package dev.yonder.bench.calls;

import dev.yonder.bench.calls.peers.Client;
import dev.yonder.bench.calls.peers.Item;
import dev.yonder.bench.calls.peers.Payloads;
import dev.yonder.bench.child.Load;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The workloads' calls, and the checks of their results. */
final class Loads {
    private Loads() {}

    static Load add(Client client) {
        return Load.of((n, thorough) -> Load.check(client.add(n, 7) == n + 7, "the sum"));
    }

    static Load callBack(Client client) {
        return Load.of((n, thorough) -> Load.check(client.callBack(n) == 2 * n + 1, "the callback's value"));
    }

    static Load newObject(Client client) {
        return Load.of((n, thorough) -> Load.check(client.newObject(n) == n, "the object's value"));
    }

    static Load items(Client client) {
        List<Item> expected = Payloads.ITEMS;
        return Load.of((n, thorough) -> {
            List<Item> items = client.items();
            int probe = n % expected.size();
            Load.check(thorough ? expected.equals(items) : expected.get(probe).equals(items.get(probe)), "the records");
        });
    }

    static Load bytes(Client client, int length) {
        ByteBuffer expected = ByteBuffer.wrap(Payloads.bytes(length));
        return Load.of((n, thorough) -> {
            ByteBuffer bytes = client.bytes(length);
            int probe = length - 1 - n % length;
            Load.check(thorough ? expected.equals(bytes) : expected.get(probe) == bytes.get(probe), "the bytes");
        });
    }

    static Load floats(Client client, int length) {
        float[] expected = Payloads.floats(length);
        return Load.of((n, thorough) -> {
            float[] floats = client.floats(length);
            int probe = length - 1 - n % length;
            Load.check(thorough ? Arrays.equals(expected, floats) : expected[probe] == floats[probe], "the floats");
        });
    }
}
