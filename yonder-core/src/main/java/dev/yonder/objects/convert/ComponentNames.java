package dev.yonder.objects.convert;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.PeerText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Matches the names of a peer's fields, keys or columns with a record's components. */
public final class ComponentNames {
    private ComponentNames() {}

    /**
     * For each component, the position of its name in {@code given}.
     *
     * @throws RefusedException with the {@code remedy}, unless each has a name of its own and none is left over
     */
    public static int[] positions(JavaType record, List<String> given, String remedy) {
        List<String> components = Layout.of(record.raw()).names();
        if (components.equals(given)) {
            return IntStream.range(0, given.size()).toArray();
        }
        int[] positions = IntStream.range(0, components.size())
                .map(i -> positionOf(components.get(i), i, given))
                .filter(position -> position >= 0)
                .distinct()
                .toArray();
        if (positions.length != components.size() || given.size() != components.size()) {
            throw new RefusedException(record + " has the components " + components + ", but "
                    + PeerText.printable(given) + " were given" + remedy);
        }
        return positions;
    }

    /** Puts the values that have those names in the order of the components, or refuses as {@link #positions} does. */
    public static List<?> inOrder(JavaType record, List<String> given, List<?> values, String remedy) {
        return Arrays.stream(positions(record, given, remedy))
                .mapToObj(values::get)
                .toList();
    }

    /** Whether two names differ only in case and underscores, as {@code user_id} and {@code userId} do. */
    public static boolean areAlike(String one, String other) {
        return one.replace("_", "").equalsIgnoreCase(other.replace("_", ""));
    }

    /** Python calls a field {@code _2} if it has no usable name. */
    private static int positionOf(String component, int index, List<String> given) {
        if (given.contains(component)) {
            return given.indexOf(component);
        }
        for (int i = 0; i < given.size(); i++) {
            if (areAlike(given.get(i), component)) {
                return i;
            }
        }
        return given.indexOf("_" + index);
    }
}
