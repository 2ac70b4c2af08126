package dev.yonder.objects.shell;

/** Ends the building of a shell. {@link Shell} puts the class's name and the ways out around the reason. */
final class Unfit extends RuntimeException {
    private final String reason;

    Unfit(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
