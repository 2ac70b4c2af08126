package dev.yonder.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A peer's object, used by name and with none of its classes. The references that it returns are {@code RemoteObject}s
 * too. An object of which no type may be shown arrives as one without members, which can still be sent home.
 *
 * <p>An exception of the remote method is thrown as it is, even if it is checked.
 */
public interface RemoteObject {
    /** Returns the type that the object was sent as, as in source. */
    String typeName();

    /** Returns its methods and fields, with no round trip. */
    List<Member> members();

    /**
     * Calls a method, chosen among overloads as javac would. An asynchronous one gives a {@code CompletableFuture}.
     *
     * @throws RefusedException if none or several fit
     */
    @Nullable
    Object call(String method, @Nullable Object... arguments);

    /** Calls a method with arguments by name, for which its class must be compiled with {@code -parameters}. */
    @Nullable
    Object callNamed(String method, Map<String, ? extends @Nullable Object> arguments);

    /** Reads a public field. */
    @Nullable
    Object get(String field);

    /** Writes a public field. */
    void set(String field, @Nullable Object value);

    /** Returns a typed proxy of the same object. */
    <T> T as(Class<T> type);
}
