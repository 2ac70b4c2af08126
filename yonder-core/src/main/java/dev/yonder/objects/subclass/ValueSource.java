package dev.yonder.objects.subclass;

/**
 * A place that a reference came from, if it might be a proxy. A fresh object, or one whose type rules a proxy out, has
 * no sources. Sources are compared by identity.
 */
sealed interface ValueSource permits ValueSource.Foreign, ValueSource.Parameter, MemberUse {
    /** Code that the audit does not follow, an array element for one. It can supply anything. */
    enum Foreign implements ValueSource {
        ANYTHING
    }

    /** A parameter of a method; {@code this} counts as the first. */
    final class Parameter implements ValueSource {
        final MethodFacts body;
        final int index;

        Parameter(MethodFacts body, int index) {
            this.body = body;
            this.index = index;
        }

        boolean isThis() {
            return index == 0 && !body.isStatic();
        }
    }
}
