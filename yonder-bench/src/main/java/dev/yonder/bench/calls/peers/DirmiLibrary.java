package dev.yonder.bench.calls.peers;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import org.cojen.dirmi.Disposer;
import org.cojen.dirmi.Environment;
import org.cojen.dirmi.Remote;
import org.cojen.dirmi.RemoteException;
import org.cojen.dirmi.Serializer;

/** Dirmi, with a generated serializer for the records in place of Java serialization. */
public final class DirmiLibrary implements Library {
    private static final String NAME = "service";

    /** The root. */
    public interface Service extends Remote {
        int add(int a, int b) throws RemoteException;

        int callBack(Callback callback, int value) throws RemoteException;

        Cell cell(int value) throws RemoteException;

        List<Item> items() throws RemoteException;

        byte[] bytes(int length) throws RemoteException;

        float[] floats(int length) throws RemoteException;
    }

    /** An object that stays on the client. */
    public interface Callback extends Remote {
        int apply(int value) throws RemoteException;
    }

    /** An object that stays on the server. Its one call also frees it, at no further cost. */
    public interface Cell extends Remote {
        @Disposer
        int value() throws RemoteException;
    }

    @Override
    public String serve(URI address) throws IOException {
        return serve(address, new Served());
    }

    /** Serves any root, and returns the address as bound. */
    public static String serve(URI address, Remote root) throws IOException {
        Environment environment = environment();
        environment.export(NAME, root);
        if (address.getScheme().equals("unix")) {
            environment.acceptAll(
                    ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(socket(address)));
            return address.toString();
        }
        ServerSocket listener = new ServerSocket();
        listener.bind(socket(address));
        environment.acceptAll(listener);
        return "tcp://" + address.getHost() + ":" + listener.getLocalPort();
    }

    @Override
    public Client connect(URI address) throws IOException {
        return new Caller(connect(address, Service.class));
    }

    /** Connects to any root. */
    public static <T> T connect(URI address, Class<T> root) throws IOException {
        return environment().connect(root, NAME, socket(address)).root();
    }

    private static Environment environment() {
        Environment environment = Environment.create();
        environment.customSerializers(Serializer.simple(Item.class));
        // The default of 2 s would drop a session on a machine that the benchmark itself has loaded.
        environment.pingTimeoutMillis(-1);
        return environment;
    }

    private static SocketAddress socket(URI address) {
        return address.getScheme().equals("unix")
                ? UnixDomainSocketAddress.of(address.getPath())
                : new InetSocketAddress(address.getHost(), address.getPort());
    }

    private static final class Served implements Service {
        @Override
        public int add(int a, int b) {
            return a + b;
        }

        @Override
        public int callBack(Callback callback, int value) throws RemoteException {
            return callback.apply(value) + 1;
        }

        @Override
        public Cell cell(int value) {
            return () -> value;
        }

        @Override
        public List<Item> items() {
            return Payloads.ITEMS;
        }

        @Override
        public byte[] bytes(int length) {
            return Payloads.bytes(length);
        }

        @Override
        public float[] floats(int length) {
            return Payloads.floats(length);
        }
    }

    private record Caller(Service service) implements Client {
        @Override
        public int add(int a, int b) throws RemoteException {
            return service.add(a, b);
        }

        @Override
        public int callBack(int value) throws RemoteException {
            return service.callBack(x -> 2 * x, value);
        }

        @Override
        public int newObject(int value) throws RemoteException {
            return service.cell(value).value();
        }

        @Override
        public List<Item> items() throws RemoteException {
            return service.items();
        }

        @Override
        public ByteBuffer bytes(int length) throws RemoteException {
            return ByteBuffer.wrap(service.bytes(length));
        }

        @Override
        public float[] floats(int length) throws RemoteException {
            return service.floats(length);
        }
    }
}
