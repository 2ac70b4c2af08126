package dev.yonder.objects.subclass;

/** Uses the members of {@link AuditTest}'s classes from outside their nest. Only its class file matters. */
final class Neighbour {
    private Neighbour() {}

    public static int read(AuditTest.Shared shared, AuditTest.Inheritable inheritable, AuditTest.FinalInPackage other) {
        return shared.count + inheritable.count + other.next();
    }
}
