package dev.yonder.bench.harness;

/** A process died or hung. Its figures are reported as missing, and the run goes on. */
public final class ChildFailure extends RuntimeException {
    /** Takes the reason that the report will give. */
    public ChildFailure(String message) {
        super(message);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
