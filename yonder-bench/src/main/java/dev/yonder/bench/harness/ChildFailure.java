package dev.yonder.bench.harness;

/** A process died or hung. Its figures are reported as missing, and the run goes on. */
public final class ChildFailure extends RuntimeException {
    ChildFailure(String message) {
        super(message);
    }
}
