package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.api.Task;
import dev.yonder.dispatch.DurationEstimate;
import dev.yonder.dispatch.Job;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.objects.marshal.Tasks;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.protocol.Expect;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs the tasks of one peer, if that is trusted. */
final class TaskOperation {
    private static final Method CALL = Callable.class.getMethods()[0];

    private final ServingContext context;
    private final Tasks tasks;
    private final DurationEstimate duration = new DurationEstimate();

    TaskOperation(ServingContext context) {
        this.context = context;
        this.tasks = new Tasks(context.loader());
    }

    Job jobFor(IncomingCall call) {
        if (!context.marshaller().types.options.trustsPeers()) {
            throw new RefusedException("only a trusted peer may run tasks, and the receiver has no trustPeers()");
        }
        return new ServedCall(context, call, "Task.call", duration, false, false, this::run);
    }

    private void run(ServedCall served) throws ReflectiveOperationException {
        List<?> arguments = Expect.list(served.arguments(), 1);
        Task<?> task = tasks.unbox(
                Unboxer.ofArguments(context.marshaller(), served.slots, /* byName= */ false), arguments.get(0));
        served.hasRun = true;
        if (arguments.size() > 1 && Expect.as(Boolean.class, arguments.get(1))) {
            Thread.currentThread().interrupt();
        }
        Object result = Invocation.invokeInterruptibly(served.call(), CALL, task, new Object[0]);
        served.reply(boxer -> boxer.box(result, Tasks.typeToSendAs(result, Tasks.resultOf(task))));
    }
}
