package dev.yonder.objects.call;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Copying;
import dev.yonder.objects.model.Obstacle;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Operation;
import dev.yonder.protocol.Operations;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a peer can be asked to do, and how its arguments and result cross.
 *
 * @param label names it in messages
 * @param selector the peer's index or name for it
 * @param names those of the arguments that go by name, which are the last
 * @param isDynamic whether references in its result become {@code RemoteObject}s
 * @param isInterruptible whether an interrupt from before the call stops it
 * @param obstacle why its result could not arrive, if its signature says so
 */
public record RemoteMethod(
        String label,
        Object selector,
        Effect effect,
        ArgumentWriter writer,
        List<String> names,
        JavaType result,
        Copying resultCopying,
        boolean isDynamic,
        boolean isInterruptible,
        @Nullable Obstacle obstacle) {

    /** What a call may do to the things that were read ahead. */
    public enum Effect {
        READS,
        MAY_CHANGE,
        CHANGES_COLLECTION,
        /** It keeps a mirror in step, and changes nothing else. */
        MIRRORS
    }

    /** One of the protocol's operations, or a method that is called by name. */
    public static RemoteMethod of(
            String label, Object selector, Effect effect, JavaType result, JavaType... parameters) {
        return new RemoteMethod(
                label,
                selector,
                effect,
                ArgumentWriter.of(List.of(parameters)),
                List.of(),
                result,
                Copying.NONE,
                false,
                false,
                null);
    }

    /** A method of a local type, which the peer knows by {@code selector}. */
    public static RemoteMethod of(Operation operation, Object selector, Effect effect, ArgumentWriter writer) {
        return new RemoteMethod(
                operation.label(),
                selector,
                effect,
                writer,
                List.of(),
                operation.returnsFuture() ? operation.result().outcome() : operation.result(),
                operation.isResultByValue() ? Copying.BY_VALUE : Copying.NONE,
                false,
                operation.declaresInterrupt(),
                null);
    }

    public RemoteMethod withArguments(ArgumentWriter other, List<String> otherNames) {
        return new RemoteMethod(
                label,
                selector,
                effect,
                other,
                otherNames,
                result,
                resultCopying,
                isDynamic,
                isInterruptible,
                obstacle);
    }

    public RemoteMethod withResult(Copying copying, boolean dynamic) {
        return new RemoteMethod(
                label, selector, effect, writer, names, result, copying, dynamic, isInterruptible, obstacle);
    }

    public RemoteMethod withObstacle(@Nullable Obstacle found) {
        return new RemoteMethod(
                label, selector, effect, writer, names, result, resultCopying, isDynamic, isInterruptible, found);
    }

    /**
     * The one place that boxes a call's arguments.
     *
     * @throws RefusedException naming the argument, after undoing the others
     */
    public List<@Nullable Object> write(Boxer boxer, @Nullable Object[] arguments) {
        int mark = boxer.mark();
        @Nullable Object[] nodes = new Object[arguments.length];
        for (int i = 0; i < nodes.length; i++) {
            try {
                nodes[i] = writer.write(boxer, arguments, i);
            } catch (RuntimeException e) {
                boxer.undo(mark);
                int named = i - (nodes.length - names.size());
                String place = selector.equals(Operations.TASK)
                        ? label
                        : label + " argument " + (named < 0 ? i + 1 : names.get(named));
                throw CallFailures.refusal(place, e, false);
            }
        }
        return Arrays.asList(nodes);
    }

    public @Nullable Object read(Unboxer unboxer, @Nullable Object node) {
        try {
            return unboxer.unboxCopy(node, result, resultCopying);
        } catch (RuntimeException e) {
            throw unusable(e);
        }
    }

    RefusedException unusable(RuntimeException problem) {
        return CallFailures.refusal(label + " ran, but its result cannot be used", problem, true);
    }
}
