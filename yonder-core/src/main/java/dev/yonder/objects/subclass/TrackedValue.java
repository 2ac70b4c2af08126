package dev.yonder.objects.subclass;

import java.util.LinkedHashSet;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/** What is known of a local variable or an operand. Instances are compared by identity. */
final class TrackedValue implements Value {
    static final int NO_LOCAL = -1;

    /** A number, or a reference that is not a proxy. */
    static final TrackedValue HARMLESS = new TrackedValue(Kind.OBJECT, Set.of(), NO_LOCAL);

    static final TrackedValue UNKNOWN = new TrackedValue(Kind.OBJECT, Set.of(ValueSource.Foreign.ANYTHING), NO_LOCAL);
    static final TrackedValue WIDE = new TrackedValue(Kind.WIDE, Set.of(), NO_LOCAL);

    enum Kind {
        /** An object from {@code sources}, loaded from {@code local}. */
        OBJECT,
        /** The exact class of such an object. */
        CLASS,
        /** An array whose type rules out a proxy among its elements. */
        HARMLESS_ARRAY,
        /** A boolean that is true if {@code local} has the exact class of an object from {@code sources}. */
        SAME_CLASS,
        /** A long or a double. */
        WIDE
    }

    final Kind kind;
    final Set<ValueSource> sources;

    /** The local variable that the value says something about, or {@link #NO_LOCAL}. */
    final int local;

    TrackedValue(Kind kind, Set<ValueSource> sources, int local) {
        this.kind = kind;
        this.sources = sources;
        this.local = local;
    }

    /** A value of a declared type, which keeps its source only if the type lets it be the proxy. */
    static TrackedValue of(Type type, ValueSource source, Supertypes supertypes) {
        if (type.getSort() == Type.ARRAY && !supertypes.fits(type.getElementType())) {
            return new TrackedValue(Kind.HARMLESS_ARRAY, Set.of(), NO_LOCAL);
        }
        if (supertypes.fits(type)) {
            return new TrackedValue(Kind.OBJECT, Set.of(source), NO_LOCAL);
        }
        return type.getSize() == 2 ? WIDE : HARMLESS;
    }

    /** The result of comparing two values for identity. It describes the later local, since the first is this. */
    static TrackedValue comparing(TrackedValue a, TrackedValue b) {
        if (a.kind != Kind.CLASS || b.kind != Kind.CLASS) {
            return HARMLESS;
        }
        return new TrackedValue(Kind.SAME_CLASS, (a.local > b.local ? b : a).sources, Math.max(a.local, b.local));
    }

    TrackedValue about(int otherLocal) {
        return new TrackedValue(kind, sources, otherLocal);
    }

    /** Covers both values. Returns this very instance if it already does, which is how the analysis ends. */
    TrackedValue merge(TrackedValue other) {
        Kind mergedKind = kind == other.kind ? kind : Kind.OBJECT;
        int mergedLocal = kind == other.kind && local == other.local ? local : NO_LOCAL;
        if (mergedKind == kind && mergedLocal == local && sources.containsAll(other.sources)) {
            return this;
        }
        Set<ValueSource> union = new LinkedHashSet<>(sources);
        union.addAll(other.sources);
        return new TrackedValue(mergedKind, union, mergedLocal);
    }

    @Override
    public int getSize() {
        return kind == Kind.WIDE ? 2 : 1;
    }
}
