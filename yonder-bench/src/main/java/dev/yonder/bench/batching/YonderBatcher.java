package dev.yonder.bench.batching;

import dev.yonder.Yonder;

/** {@code Yonder.oneWay} and {@code Yonder.chain}. */
final class YonderBatcher implements Batcher {
    public interface Service {
        void post(int value);

        int takeDigest();

        Node node(int depth);
    }

    public interface Node {
        Node next();

        int depth();
    }

    private final Service service;
    private final Service oneWay;

    YonderBatcher(String address) {
        service = Yonder.connect(address).root(Service.class);
        oneWay = Yonder.oneWay(service);
    }

    static String serve(String address) {
        return Yonder.serve(address, Service.class, new Served()).address();
    }

    @Override
    public void post(int value) {
        oneWay.post(value);
    }

    @Override
    public int takeDigest() {
        Yonder.flush(oneWay);
        return service.takeDigest();
    }

    @Override
    public int walk(int from) {
        return Yonder.chain(service, root -> {
            Node node = root.node(from);
            for (int step = 2; step < STEPS; step++) {
                node = node.next();
            }
            return node.depth();
        });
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
