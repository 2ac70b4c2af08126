package dev.yonder.bench.batching;

import dev.yonder.bench.calls.peers.DirmiLibrary;
import java.io.IOException;
import java.net.URI;
import org.cojen.dirmi.Batched;
import org.cojen.dirmi.Disposer;
import org.cojen.dirmi.Remote;
import org.cojen.dirmi.RemoteException;

/** Dirmi's {@code @Batched} methods, which the next ordinary call flushes. */
final class DirmiBatcher implements Batcher {
    public interface Service extends Remote {
        @Batched
        void post(int value) throws RemoteException;

        int takeDigest() throws RemoteException;

        @Batched
        Node node(int depth) throws RemoteException;
    }

    public interface Node extends Remote {
        @Batched
        @Disposer
        Node next() throws RemoteException;

        @Disposer
        int depth() throws RemoteException;
    }

    private final Service service;

    DirmiBatcher(String address) throws IOException {
        service = DirmiLibrary.connect(URI.create(address), Service.class);
    }

    static String serve(String address) throws IOException {
        return DirmiLibrary.serve(URI.create(address), new Served());
    }

    @Override
    public void post(int value) throws RemoteException {
        service.post(value);
    }

    @Override
    public int takeDigest() throws RemoteException {
        return service.takeDigest();
    }

    @Override
    public int walk(int from) throws RemoteException {
        Node node = service.node(from);
        for (int step = 2; step < STEPS; step++) {
            node = node.next();
        }
        return node.depth();
    }

    private static final class Served implements Service {
        private final Digest digest = new Digest();

        @Override
        public void post(int value) {
            digest.add(value);
        }

        @Override
        public int takeDigest() {
            return digest.take();
        }

        @Override
        public Node node(int depth) {
            return new Link(depth);
        }
    }

    private record Link(int depth) implements Node {
        @Override
        public Node next() {
            return new Link(depth + 1);
        }
    }
}
