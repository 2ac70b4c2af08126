package dev.yonder.objects.call;

import dev.yonder.api.Call;
import dev.yonder.api.Task;
import dev.yonder.api.YonderException;
import dev.yonder.objects.marshal.Tasks;
import dev.yonder.objects.model.Obstacle;
import dev.yonder.objects.types.JavaType;
import dev.yonder.observe.Metadata;
import dev.yonder.protocol.Operations;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Has the peer run a task. */
public final class TaskCall {
    private static final ArgumentWriter WRITER =
            (boxer, arguments, i) -> i == 0 ? Tasks.box(boxer, Objects.requireNonNull(arguments[i])) : arguments[i];

    private TaskCall() {}

    /** Waits for the task's result. Its exception is thrown as it is, even if it is checked. */
    public static @Nullable Object run(CallPipeline pipeline, Task<?> task) {
        JavaType result = Tasks.resultOf(task);
        RemoteMethod method = RemoteMethod.of(
                        Tasks.label(task), Operations.TASK, RemoteMethod.Effect.MAY_CHANGE, result)
                .withArguments(WRITER, List.of())
                .withObstacle(Obstacle.to(result, pipeline.marshaller.types));
        // The flag goes with the task, and comes back in the answer unless the task clears it.
        boolean wasInterrupted = Thread.interrupted();
        RemoteCall call = new RemoteCall(
                null,
                method,
                wasInterrupted ? new Object[] {task, true} : new Object[] {task},
                pipeline.marshaller.types.options.callTimeout(),
                Metadata.outgoing());
        try {
            return pipeline.call(call, Call.Kind.BLOCKING, method::read);
        } catch (YonderException e) {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
            throw e;
        }
    }
}
