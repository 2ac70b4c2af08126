package dev.yonder.bench.python;

import dev.yonder.Yonder;
import dev.yonder.bench.child.Commands;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import py4j.ClientServer;

/** A Java server of the python suite. */
final class PythonMain {
    private PythonMain() {}

    /** What every library serves. {@code peers.py} has the same for those that serve from Python. */
    public static final class Service {
        private final byte[] pixels = new byte[64 * 84 * 84 * 3];
        private final List<Integer> numbers =
                new ArrayList<>(IntStream.range(0, 100_000).boxed().toList());

        Service() {
            IntStream.range(0, pixels.length).forEach(i -> pixels[i] = (byte) (i % 251));
        }

        public int add(int a, int b) {
            return a + b;
        }

        public byte[] pixels() {
            return pixels;
        }

        public int pick(byte[] given, int index) {
            return Byte.toUnsignedInt(given[index]);
        }

        public List<Integer> numbers() {
            return numbers;
        }

        public Trades trades() throws SQLException {
            return new Trades();
        }
    }

    /** Takes the library's name and an address. */
    public static void main(String[] arguments) {
        if (arguments[0].equals("yonder")) {
            new Commands().serve(Yonder.serve(arguments[1], new Service()).address());
        } else {
            // ClientServer is Py4J's pinned-thread mode.
            ClientServer server = new ClientServer.ClientServerBuilder(new Service())
                    .javaPort(0)
                    .build();
            new Commands().serve("tcp://127.0.0.1:" + server.getJavaServer().getListeningPort());
        }
    }
}
