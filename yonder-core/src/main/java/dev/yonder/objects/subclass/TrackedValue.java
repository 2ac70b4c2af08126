package dev.yonder.objects.subclass;

import java.util.LinkedHashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.Type;

/**
 * What is known of one slot of a frame.
 *
 * @param local the local variable that the slot says something about, or {@link #NO_LOCAL}
 */
record TrackedValue(Kind kind, Set<ValueSource> origins, int local) {
    static final int NO_LOCAL = -1;

    /** A number, or a reference that is not a shell. */
    static final TrackedValue HARMLESS = new TrackedValue(Kind.OBJECT, Set.of(), NO_LOCAL);

    static final TrackedValue HARMLESS_ARRAY = new TrackedValue(Kind.HARMLESS_ARRAY, Set.of(), NO_LOCAL);
    static final TrackedValue CLASS_LITERAL = new TrackedValue(Kind.CLASS, Set.of(), NO_LOCAL);

    enum Kind {
        /** An object from {@code origins}, loaded from {@code local}. */
        OBJECT,
        /** The exact class of such an object. */
        CLASS,
        /** An array whose type rules out a shell among its elements. */
        HARMLESS_ARRAY,
        /** True if {@code local} has the exact class of an object from {@code origins}. */
        SAME_CLASS
    }

    static TrackedValue from(ValueSource origin) {
        return new TrackedValue(Kind.OBJECT, Set.of(origin), NO_LOCAL);
    }

    /** A value of a declared type, which keeps its origin only if the type lets it be the shell. */
    static TrackedValue of(Type type, ValueSource origin, Supertypes supertypes) {
        if (type.getSort() == Type.ARRAY && !supertypes.fits(type.getElementType())) {
            return HARMLESS_ARRAY;
        }
        return supertypes.fits(type) ? from(origin) : HARMLESS;
    }

    TrackedValue element() {
        return kind == Kind.HARMLESS_ARRAY ? this : from(ValueSource.Foreign.ANYTHING);
    }

    /** The result of comparing two values for identity. It speaks of the later local, since the first is this. */
    static TrackedValue comparing(TrackedValue a, TrackedValue b) {
        if (a.kind != Kind.CLASS || b.kind != Kind.CLASS) {
            return HARMLESS;
        }
        return new TrackedValue(Kind.SAME_CLASS, (a.local > b.local ? b : a).origins, Math.max(a.local, b.local));
    }

    TrackedValue about(int otherLocal) {
        return new TrackedValue(kind, origins, otherLocal);
    }

    /** Covers both values. Returns this very instance if it already does. */
    TrackedValue merge(TrackedValue other) {
        Kind mergedKind = kind == other.kind ? kind : Kind.OBJECT;
        int mergedLocal = kind == other.kind && local == other.local ? local : NO_LOCAL;
        if (mergedKind == kind && mergedLocal == local && origins.containsAll(other.origins)) {
            return this;
        }
        Set<ValueSource> union = new LinkedHashSet<>(origins);
        union.addAll(other.origins);
        return new TrackedValue(mergedKind, union, mergedLocal);
    }
}
