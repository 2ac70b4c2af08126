package dev.yonder.bench.calls.peers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.rmi.NotBoundException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Java RMI, listening on loopback alone. */
public final class RmiLibrary implements Library {
    private static final String NAME = "service";

    /** RMI holds what it exports weakly. */
    private static final Served SERVED = new Served();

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

    /** An object that stays on the server. */
    public interface Cell extends Remote {
        int value() throws RemoteException;
    }

    @Override
    public String serve(URI address) throws RemoteException {
        LocateRegistry.createRegistry(0, null, Loopback.SOCKETS).rebind(NAME, export(SERVED));
        return "tcp://" + address.getHost() + ":" + Loopback.SOCKETS.port;
    }

    @Override
    public Client connect(URI address) throws RemoteException, NotBoundException {
        return new Caller((Service)
                LocateRegistry.getRegistry(address.getHost(), address.getPort()).lookup(NAME));
    }

    private static Remote export(Remote object) throws RemoteException {
        return UnicastRemoteObject.exportObject(object, 0, null, Loopback.SOCKETS);
    }

    /** All that is exported through one factory shares one port. */
    private static final class Loopback implements RMIServerSocketFactory {
        static final Loopback SOCKETS = new Loopback();

        int port;

        Loopback() {
            System.setProperty(
                    "java.rmi.server.hostname", InetAddress.getLoopbackAddress().getHostAddress());
        }

        @Override
        public ServerSocket createServerSocket(int wanted) throws IOException {
            ServerSocket socket = new ServerSocket(wanted, 0, InetAddress.getLoopbackAddress());
            port = socket.getLocalPort();
            return socket;
        }
    }

    private static final class Served implements Service {
        /** Keeps the newest cell from being collected before the client has leased it. */
        private Cell newest = () -> 0;

        @Override
        public int add(int a, int b) {
            return a + b;
        }

        @Override
        public int callBack(Callback callback, int value) throws RemoteException {
            return callback.apply(value) + 1;
        }

        @Override
        public Cell cell(int value) throws RemoteException {
            newest = () -> value;
            return (Cell) export(newest);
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

    private static final class Doubler implements Callback {
        @Override
        public int apply(int value) {
            return 2 * value;
        }
    }

    private static final class Caller implements Client {
        private final Service service;
        private final Doubler doubler = new Doubler();
        private @Nullable Callback exported;

        Caller(Service service) {
            this.service = service;
        }

        @Override
        public int add(int a, int b) throws RemoteException {
            return service.add(a, b);
        }

        @Override
        public int callBack(int value) throws RemoteException {
            if (exported == null) {
                exported = (Callback) export(doubler);
            }
            return service.callBack(exported, value);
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
