package dev.yonder.bench.batching;

/** The calls of the batching suite. */
interface Batcher {
    /** How many dependent calls make a chain. The last one returns a number. */
    int STEPS = 10;

    /** Adds a value to the server's {@link Digest}, without waiting. */
    void post(int value) throws Exception;

    /** Waits for what was posted, and takes the digest. */
    int takeDigest() throws Exception;

    /** Walks a chain of objects, each one deeper than the last, and returns the final depth. */
    int walk(int from) throws Exception;
}
