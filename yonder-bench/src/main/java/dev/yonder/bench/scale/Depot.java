package dev.yonder.bench.scale;

/** The service of the scale suite. */
public class Depot {
    /** Returns an array that ends in 1. */
    public byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        bytes[length - 1] = 1;
        return bytes;
    }

    /** Returns an array that ends in 1. */
    public float[] floats(int length) {
        float[] floats = new float[length];
        floats[length - 1] = 1;
        return floats;
    }

    /** Returns the last element. */
    public int last(byte[] bytes) {
        return bytes[bytes.length - 1];
    }
}
