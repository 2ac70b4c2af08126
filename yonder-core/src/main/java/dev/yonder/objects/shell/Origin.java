package dev.yonder.objects.shell;

/**
 * A place that a reference came from, if it might be a shell. A fresh object, or one whose type rules a shell out, has
 * no origins. Origins are compared by identity.
 */
sealed interface Origin permits Origin.Foreign, Origin.Parameter, Use {
    /** Code that the audit does not follow, an array element for one. It can supply anything. */
    enum Foreign implements Origin {
        ANYTHING
    }

    /** A parameter of a method; {@code this} counts as the first. */
    final class Parameter implements Origin {
        final Body body;
        final int index;

        Parameter(Body body, int index) {
            this.body = body;
            this.index = index;
        }

        boolean isThis() {
            return index == 0 && !body.isStatic();
        }
    }
}
