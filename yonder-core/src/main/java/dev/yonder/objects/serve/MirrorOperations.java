package dev.yonder.objects.serve;

import dev.yonder.dispatch.DurationEstimate;
import dev.yonder.dispatch.Job;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.refs.Export;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;

/**
 * Serves the operations that keep mirrors in step. They skip the guard, as the local code that they stand for would:
 * that reads and changes the object directly, outside any call.
 */
final class MirrorOperations {
    private static final DurationEstimate DURATION = new DurationEstimate();

    private MirrorOperations() {}

    static Job mirror(ServingContext context, IncomingCall call, Export export) {
        return new ServedCall(context, call, Operations.MIRROR, DURATION, false, true, served -> {
            long number = Expect.integer(Expect.list(served.arguments(), 1).get(0));
            served.reply(boxer -> context.originals().serve(boxer, export, number));
        });
    }

    static Job update(ServingContext context, IncomingCall call) {
        return new ServedCall(context, call, Operations.UPDATE, DURATION, false, true, served -> {
            Unboxer unboxer = Unboxer.ofValues(context.marshaller(), /* byName= */ false);
            boolean isInUse = context.updates().receive(unboxer, served.arguments());
            served.reply(boxer -> isInUse);
        });
    }

    /** Whether an answer to that operation has to wait for this end's own updates. */
    static boolean followsUpdates(String operation) {
        return !operation.equals(Operations.MIRROR) && !operation.equals(Operations.UPDATE);
    }
}
