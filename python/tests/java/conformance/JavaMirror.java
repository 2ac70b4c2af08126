package conformance;

import java.nio.CharBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

final class JavaMirror<T> implements Mirror<T> {
    private T kept;

    JavaMirror(T sample) {
        kept = sample;
    }

    @Override
    public void keep(T value) {
        if (value instanceof String text && text.equals("boom")) {
            throw new IllegalArgumentException("boom");
        }
        if (value instanceof short[] numbers) {
            numbers[0]++;
        }
        if (value instanceof CharBuffer letters && letters.get(0) == 'x') {
            letters.put(0, 'y');
        }
        kept = value;
    }

    @Override
    public T kept() {
        return kept;
    }

    @Override
    public void clear() {
        kept = null;
    }

    @Override
    public void keepLast(String text, int number, T value) {
        if (text.equals("ab") && number == 0) {
            keep(value);
        }
    }

    @Override
    public T same(T value) {
        return value;
    }

    @Override
    public T echo(T value) {
        keep(value);
        return value;
    }

    @Override
    public CompletableFuture<T> echoLater(T value) {
        return CompletableFuture.completedFuture(echo(value)).thenApplyAsync(same -> same);
    }

    @Override
    public T echoThrough(UnaryOperator<T> callback, T value) {
        return echo(callback.apply(value));
    }

    @Override
    public Mirror<T> self() {
        return this;
    }

    @Override
    public String seen() {
        return Descriptions.of(kept);
    }

    @Override
    public void finish() {
        if (kept instanceof List<?> items && !items.isEmpty() && items.get(0) instanceof CompletableFuture<?> future) {
            future.complete(null);
        }
    }
}
