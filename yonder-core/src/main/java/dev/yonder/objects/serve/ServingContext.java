package dev.yonder.objects.serve;

import dev.yonder.link.calls.IncomingCalls;
import dev.yonder.objects.call.CallOrder;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.refs.ExportTable;
import dev.yonder.observe.Interception;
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
        Interception interception,
        AwaitedFutures awaited,
        @Nullable ClassLoader loader,
        boolean isClient) {}
