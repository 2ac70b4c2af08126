package conformance;

import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** What every callee of the suite is, in either language: it keeps a value, and gives it back. */
public interface Mirror<T> {
    /** Keeps the value. It throws if that is "boom", and changes the first element of a {@code short[]} or of the buffer "x". */
    void keep(T value);

    T kept();

    /** Forgets the value. A call without arguments must not disturb the ones around it. */
    void clear();

    /** Keeps the value if the other arguments are "ab" and 0. */
    void keepLast(String text, int number, T value);

    /** Returns the value without keeping it. */
    T same(T value);

    T echo(T value);

    CompletableFuture<T> echoLater(T value);

    T echoThrough(UnaryOperator<T> callback, T value);

    Mirror<T> self();

    /** Describes the kept value as the callee's language sees it. */
    String seen();

    /** Completes the unfinished futures in the kept value. */
    void finish();
}
