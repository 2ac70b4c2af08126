package dev.yonder.objects.subclass;

/** Ends the building of a shell. {@link SubclassProxy} puts the class's name and the ways out around the reason. */
final class CannotSubclassException extends RuntimeException {
    private final String reason;

    CannotSubclassException(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
