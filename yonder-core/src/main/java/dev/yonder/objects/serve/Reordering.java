package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Expect;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts a list into the order that a peer has worked out. The elements stay the same objects, as copies would not. */
final class Reordering {
    private Reordering() {}

    /** Takes {@code [the old index of each element]}. */
    @SuppressWarnings("unchecked") // Only its own elements are put into the list.
    static void serve(ServedCall served, Export export) throws InvocationTargetException {
        if (!(export.target instanceof List<?> list)
                || export.exposure.view().named("replaceAll").isEmpty()) {
            throw served.context.noSuchMember(export.exposure.view(), "method", "replaceAll");
        }
        Object node = Expect.list(served.arguments(), 1).get(0);
        Unboxer unboxer = Unboxer.ofValues(served.context.marshaller(), /* byName= */ true);
        int[] order = Expect.as(int[].class, unboxer.unbox(node, JavaType.of((Type) int[].class)));
        @Nullable Object[] elements = list.toArray();
        if (!Arrays.equals(
                Arrays.stream(order).sorted().toArray(),
                IntStream.range(0, elements.length).toArray())) {
            throw new RefusedException("the list has changed its size to " + elements.length + " while it was sorted");
        }
        served.hasRun = true;
        try {
            boolean maySort = !export.exposure.view().named("sort").isEmpty();
            reorder((List<@Nullable Object>) list, elements, order, maySort);
        } catch (RuntimeException thrown) {
            throw new InvocationTargetException(thrown);
        }
        served.reply(boxer -> null);
    }

    /**
     * Sorts if the elements can be told apart by identity. Replacing them tells a list that each has left, and one that
     * owns its elements, as a syntax tree's does, then detaches those that have only moved.
     */
    private static void reorder(
            List<@Nullable Object> list, @Nullable Object[] elements, int[] order, boolean maySort) {
        IdentityHashMap<@Nullable Object, Integer> places = new IdentityHashMap<>(order.length);
        for (int place = 0; place < order.length; place++) {
            places.put(elements[order[place]], place);
        }
        if (maySort && places.size() == order.length && list.stream().allMatch(places::containsKey)) {
            list.sort(Comparator.comparingInt(element -> Objects.requireNonNull(places.get(element))));
        } else {
            PrimitiveIterator.OfInt next = Arrays.stream(order).iterator();
            list.replaceAll(old -> elements[next.nextInt()]);
        }
    }
}
