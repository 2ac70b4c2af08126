package dev.yonder.bench.batching;

/** A checksum that shows a value lost, repeated or out of order. */
final class Digest {
    private int sum;

    void add(int value) {
        sum = 31 * sum + value;
    }

    int take() {
        int taken = sum;
        sum = 0;
        return taken;
    }
}
