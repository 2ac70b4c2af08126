package dev.yonder.bench.harness;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One library on one transport.
 *
 * @param start starts its processes, of which the client comes last and answers as {@link Driver} does
 */
public record Contender(String name, Supplier<List<Child>> start) {
    /** Returns a contender whose server greets with its address, which its client is then given. */
    public static Contender pair(String name, Supplier<Child> server, Function<String, Child> client) {
        return new Contender(name, () -> {
            Child serving = server.get();
            return List.of(serving, client.apply(serving.reply()));
        });
    }
}
