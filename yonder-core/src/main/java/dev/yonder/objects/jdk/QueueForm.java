package dev.yonder.objects.jdk;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** The form of a {@code PriorityQueue}, whose final {@code spliterator} would find a proxy empty. */
@SuppressWarnings({"unchecked", "rawtypes"}) // Class literals are raw.
final class QueueForm {
    private QueueForm() {}

    /** A state is the comparator and then the heap. Added in that order, no element moves. */
    static StateForm make() {
        return StateForm.of(
                        PriorityQueue.class,
                        Object[].class,
                        state -> fill(new PriorityQueue((Comparator) state[0]), state),
                        queue -> Stream.concat(Stream.of((Object) queue.comparator()), Stream.of(queue.toArray()))
                                .toArray(),
                        (queue, before, after) -> {
                            fill(queue, after);
                            return true;
                        })
                .rearranging();
    }

    private static PriorityQueue fill(PriorityQueue queue, Object[] state) {
        queue.clear();
        queue.addAll(Arrays.asList(state).subList(1, state.length));
        return queue;
    }
}
