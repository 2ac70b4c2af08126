package dev.yonder.objects.stranger;

/** Instances of classes in a package that no signature names, and that a peer therefore does not know. */
public final class Strangers {
    private Strangers() {}

    private static final class Odd extends IllegalStateException {
        Odd() {
            super("odd");
        }
    }

    /** A record that is unknown unless it is allowed. */
    public record Badge(int number) {}

    public static RuntimeException exception() {
        return new Odd();
    }
}
