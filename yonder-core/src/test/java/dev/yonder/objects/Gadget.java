package dev.yonder.objects;

import dev.yonder.api.Call;
import dev.yonder.api.Connection;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Task;
import dev.yonder.objects.session.Endpoint;
import java.util.List;
import java.util.function.Consumer;

/** The one class whose members the fuzzer may use on a server that trusts it. It runs no code that it is given. */
public class Gadget {
    /** Conversations that use each operation which needs trust. */
    static final List<Consumer<Connection>> SCENES = List.of(
            connection -> {
                RemoteObject type = connection.type(Gadget.class.getName());
                RemoteObject made = (RemoteObject) type.call("new", 3);
                made.set("size", made.get("size"));
                type.call("new", made, "a", "b");
            },
            connection -> {
                RemoteObject type = connection.type(Gadget.class.getName());
                type.set("limit", type.get("limit"));
                type.call("nameOf", connection.type("java.util.Map.Entry"));
                type.call("nameOf", Thread.class);
                connection.root().call("sizeOf", type.call("standard"));
            },
            connection -> {
                int[] sizes = {1, 2};
                String label = String.valueOf(sizes.length);
                Task<Integer> inner = () -> ++sizes[0] + label.length();
                Endpoint.call(connection, () -> List.of(inner.call(), label));
                Endpoint.call(connection, label::length);
                Endpoint.call(connection, new Wrapped(inner, 5));
            });

    record Wrapped(Task<Integer> inner, long extra) implements Task<Long> {
        @Override
        public Long call() throws Exception {
            return inner.call() + extra;
        }
    }

    public static int limit;

    public int size;

    public Gadget(int size) {
        this.size = size;
    }

    public Gadget(Gadget other, String... labels) {
        this(other.size + labels.length);
    }

    public static Gadget standard() {
        return new Gadget(1);
    }

    public static String nameOf(Class<?> type) {
        return type.getName();
    }

    public int sizeOf(Gadget other) {
        return other.size;
    }

    /** An edit can name any class. This lets it be looked up, which runs none of its code, and tasks be run. */
    static void refuseOtherClasses(Call call) {
        if (!List.of("root", "type", "Task.call").contains(call.name())
                && !call.name().startsWith("Gadget.")) {
            throw new RefusedException("the fuzzer may use only Gadget");
        }
    }
}
