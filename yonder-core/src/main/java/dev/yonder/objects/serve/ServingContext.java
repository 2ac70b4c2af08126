package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.link.calls.IncomingCalls;
import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.call.CoroutineTable;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.mirror.Originals;
import dev.yonder.objects.mirror.Updates;
import dev.yonder.objects.refs.ExportTable;
import dev.yonder.objects.types.Operation;
import dev.yonder.objects.types.View;
import dev.yonder.observe.Interception;
import dev.yonder.protocol.PeerText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the calls from one peer are served with.
 *
 * @param loader the context class loader that served code sees
 * @param isClient whether this end serves no root, so that every call is a callback
 */
public record ServingContext(
        Marshaller marshaller,
        ExportTable exports,
        IncomingCalls incoming,
        CallOrder order,
        Originals originals,
        Updates updates,
        Interception interception,
        AwaitedFutures awaited,
        CoroutineTable coroutines,
        @Nullable ClassLoader loader,
        boolean isClient) {
    /** The methods of that name, of which there is at least one. */
    List<Operation> overloads(View view, String name) {
        List<Operation> candidates = view.named(name);
        if (candidates.isEmpty()) {
            throw noSuchMember(view, "method", name);
        }
        return candidates;
    }

    /** The words are the same whether or not the real class has the member, so that they give nothing away. */
    RefusedException noSuchMember(View view, String kind, @Nullable Object name) {
        String remedy = marshaller.types.options.trustsPeers()
                ? ""
                : "; to reach members beyond that type, its owner needs allow(...) or trustPeers()";
        return new RefusedException(view.name() + " has no " + kind + " " + PeerText.printable(name) + remedy);
    }
}
