package dev.yonder.objects.thrown;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies an exception, with all those it refers to, between processes. Each arrives as its own class if the receiver has
 * that, with a suppressed exception for each field that was left out. Otherwise the nearest superclass stands in.
 */
public final class Throwables {
    private Throwables() {}

    /** Returns plain data that holds what {@code fields} gives for each field. Never throws. */
    public static Map<String, @Nullable Object> write(Throwable thrown, FieldWriter fields) {
        return new TableWriter(fields).write(thrown);
    }

    /**
     * Rebuilds what a peer wrote. This runs code of the exceptions' classes, and unboxes each field at most once.
     *
     * @throws RefusedException if the data is malformed or oversized, or no class for it is known
     */
    public static Throwable read(@Nullable Object data, FieldReader fields) {
        List<ThrowableData> table;
        try {
            table = ThrowableData.readTable(data);
        } catch (IllegalArgumentException e) {
            throw new RefusedException("The peer's exception is malformed: " + PeerText.reason(e));
        }
        return new TableBuilder(table, fields).build();
    }

    /**
     * Makes one trace that reads across both processes: the remote frames down to the served method, a frame that
     * names {@code peer}, then this thread's frames from the proxy call outward.
     */
    public static void joinTraces(Throwable remote, String peer) {
        Traces.join(remote, peer);
    }

    /** Boxes the values of an exception's fields, other than exceptions. */
    public interface FieldWriter {
        /** Returns what to send for {@code value}, or throws {@link RefusedException} if it cannot cross. */
        @Nullable
        Object box(@Nullable Object value, Type declared);

        /** The same, for a field that no public member shows: a reference in it must grant nothing. */
        default @Nullable Object boxPrivate(@Nullable Object value, Type declared) {
            return box(value, declared);
        }

        /** Returns null unless {@code copy} is a copy of an exception that the receiver still holds. */
        default @Nullable Homecoming homecoming(Throwable copy) {
            return null;
        }
    }

    /**
     * An exception on its way back.
     *
     * @param original what the receiver unboxes to get its own exception
     * @param suppressed how many of the copy's suppressed exceptions the original has too
     */
    public record Homecoming(Object original, int suppressed) {}

    /** Unboxes the values of an exception's fields, and says which classes may be built. */
    public interface FieldReader {
        /** Returns the value that was boxed, or throws {@link RefusedException}. */
        @Nullable
        Object unbox(@Nullable Object boxed, Type declared);

        /** The same, for a field that {@code owner} declares. */
        default @Nullable Object unboxField(@Nullable Object boxed, Type declared, Class<?> owner) {
            return unbox(boxed, declared);
        }

        /** Returns the class of this name, not yet initialized, or null unless the peer may cause it to be built. */
        @Nullable
        Class<?> findClass(String name);
    }
}
