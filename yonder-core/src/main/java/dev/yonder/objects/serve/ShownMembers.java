package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Columns;
import dev.yonder.objects.model.Kind;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import org.jspecify.annotations.Nullable;

/** What the peer may use of an object that a table is read from: no more than if it had fetched that object. */
final class ShownMembers {
    private final Boxer boxer;
    private final boolean trustsPeer;

    ShownMembers(Boxer boxer, boolean trustsPeer) {
        this.boxer = boxer;
        this.trustsPeer = trustsPeer;
    }

    /** Null if the peer would get a copy, and so could call nothing. */
    @Nullable
    View of(Object value, JavaType declared) {
        return Columns.viewOf(boxer, value, declared, trustsPeer);
    }

    /** The same for an entry of a map that the peer may only read. */
    ShownMembers reading() {
        return new ShownMembers(boxer.showing(Boxer.Reach.READING), trustsPeer);
    }

    /** Whether the peer would get all its components. */
    boolean isCopiedRecord(Object value, JavaType declared) {
        return boxer.kindOf(value) == Kind.RECORD && Columns.viewOf(boxer, value, declared, false) == null;
    }

    /** Refuses a method whose result shows less than its type does, as a copy or a window that is only read. */
    void requirePlainResult(Operation operation) {
        if (!trustsPeer && (operation.isResultByValue() || operation.returnsReadOnlyWindow())) {
            throw new RefusedException(operation.label() + " cannot be read into a table; call it on each row");
        }
    }
}
