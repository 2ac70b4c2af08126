package dev.yonder.objects.subclass;

/** Says why a class cannot have a proxy. {@link SubclassProxy} adds the class's name and the remedies. */
final class CannotSubclassException extends RuntimeException {
    CannotSubclassException(String reason) {
        super(reason, null, false, false);
    }

    static CannotSubclassException notUnderstood(String internalName, Exception cause) {
        return new CannotSubclassException(
                "the code of " + internalName.replace('/', '.') + " cannot be understood (" + cause + ")");
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
