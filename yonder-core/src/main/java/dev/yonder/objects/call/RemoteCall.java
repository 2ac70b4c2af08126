package dev.yonder.objects.call;

import dev.yonder.concurrent.Deadline;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.marshal.Slots;
import dev.yonder.objects.refs.Import;
import dev.yonder.protocol.Request;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call on its way through a {@link CallPipeline}. Making one does nothing yet. */
public final class RemoteCall {
    final RemoteMethod method;

    /** Null for a call to the connection itself. */
    final @Nullable Import target;

    /** What travels with it. Interceptors may add to that. */
    Map<String, String> metadata;

    /** Known once the arguments are boxed. */
    @Nullable
    CapturedArrays captured;

    private final @Nullable Duration timeout;
    private final @Nullable Object[] arguments;

    /** Null until the arguments are boxed, and afterwards too if they are all plain numbers. */
    private @Nullable Boxer boxer;

    private List<@Nullable Object> nodes;

    public RemoteCall(
            @Nullable Import target,
            RemoteMethod method,
            @Nullable Object[] arguments,
            @Nullable Duration timeout,
            Map<String, String> metadata) {
        this.target = target;
        this.method = method;
        this.arguments = arguments;
        this.timeout = timeout;
        this.metadata = metadata;
        this.nodes = Arrays.asList(arguments);
    }

    void boxArguments(Marshaller marshaller) {
        for (Object argument : arguments) {
            if (!Boxer.isOwnWireValue(argument)) {
                Boxer needed = new Boxer(marshaller, Boxer.Purpose.ARGUMENTS, new Slots());
                setBoxed(needed, method.write(needed, arguments));
                captured = CapturedArrays.of(needed);
                return;
            }
        }
    }

    void setBoxed(Boxer used, List<@Nullable Object> boxed) {
        used.slots().keepOnlyLoans();
        boxer = used;
        nodes = boxed;
    }

    void undoBoxing() {
        if (boxer != null) {
            boxer.undo(0);
        }
    }

    @Nullable
    Slots slots() {
        return boxer == null ? null : boxer.slots();
    }

    Deadline deadline() {
        return Deadline.forCall(timeout);
    }

    Request request() {
        Object resource = target == null ? "" : target.usableId();
        List<String> names = method.names();
        if (names.isEmpty()) {
            return new Request(resource, method.selector(), nodes, Map.of(), metadata);
        }
        int positional = nodes.size() - names.size();
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        names.forEach(name -> named.put(name, nodes.get(positional + named.size())));
        return new Request(resource, method.selector(), nodes.subList(0, positional), named, metadata);
    }
}
