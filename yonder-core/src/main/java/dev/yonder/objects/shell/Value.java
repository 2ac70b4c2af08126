package dev.yonder.objects.shell;

import java.util.LinkedHashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.Type;

/**
 * What is known of one slot of a frame.
 *
 * @param local the local variable that the slot says something about, or {@link #NO_LOCAL}
 */
record Value(Kind kind, Set<Origin> origins, int local) {
    static final int NO_LOCAL = -1;

    /** A number, or a reference that is not a shell. */
    static final Value HARMLESS = new Value(Kind.OBJECT, Set.of(), NO_LOCAL);

    static final Value HARMLESS_ARRAY = new Value(Kind.HARMLESS_ARRAY, Set.of(), NO_LOCAL);
    static final Value CLASS_LITERAL = new Value(Kind.CLASS, Set.of(), NO_LOCAL);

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

    static Value from(Origin origin) {
        return new Value(Kind.OBJECT, Set.of(origin), NO_LOCAL);
    }

    /** A value of a declared type, which keeps its origin only if the type lets it be the shell. */
    static Value of(Type type, Origin origin, Lineage lineage) {
        if (type.getSort() == Type.ARRAY && !lineage.fits(type.getElementType())) {
            return HARMLESS_ARRAY;
        }
        return lineage.fits(type) ? from(origin) : HARMLESS;
    }

    Value element() {
        return kind == Kind.HARMLESS_ARRAY ? this : from(Origin.Foreign.ANYTHING);
    }

    /** The result of comparing two values for identity. It speaks of the later local, since the first is this. */
    static Value comparing(Value a, Value b) {
        if (a.kind != Kind.CLASS || b.kind != Kind.CLASS) {
            return HARMLESS;
        }
        return new Value(Kind.SAME_CLASS, (a.local > b.local ? b : a).origins, Math.max(a.local, b.local));
    }

    Value about(int otherLocal) {
        return new Value(kind, origins, otherLocal);
    }

    /** Covers both values. Returns this very instance if it already does. */
    Value merge(Value other) {
        Kind mergedKind = kind == other.kind ? kind : Kind.OBJECT;
        int mergedLocal = kind == other.kind && local == other.local ? local : NO_LOCAL;
        if (mergedKind == kind && mergedLocal == local && origins.containsAll(other.origins)) {
            return this;
        }
        Set<Origin> union = new LinkedHashSet<>(origins);
        union.addAll(other.origins);
        return new Value(mergedKind, union, mergedLocal);
    }
}
