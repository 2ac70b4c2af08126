package dev.yonder.objects.marshal;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.DescriptionTable;
import dev.yonder.objects.model.Schema;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import dev.yonder.protocol.Tags;
import dev.yonder.wire.value.Tagged;
import dev.yonder.wire.value.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records and enum constants that name no class, such as Python's named tuples and {@code IntEnum}s. Their names count
 * where a record or an enum is declared, and their values everywhere else.
 */
final class Classless {
    private Classless() {}

    /**
     * Returns the plain wire value that such a {@code record} or {@code enum} tag stands for, and null for one that
     * names a class.
     *
     * @throws RefusedException if its names are not those of the declared record
     */
    static @Nullable Object plain(DescriptionTable descriptions, Tagged node, JavaType declared) {
        List<?> parts = Expect.list(node.value(), 1);
        Schema schema = descriptions.schema(parts.get(0));
        if (!schema.typeName.isEmpty()) {
            return null;
        }
        if (node.tag().equals(Tags.ENUM)) {
            return Expect.list(parts, 3).get(declared.raw().isEnum() ? 1 : 2);
        }
        List<?> values = parts.subList(1, parts.size());
        Records.requireAll(schema, values);
        return Tuple.copyOf(declared.raw().isRecord() ? inOrderOf(declared, schema.names, values) : values);
    }

    private static List<?> inOrderOf(JavaType record, List<String> given, List<?> values) {
        List<String> components = Layout.of(record.raw()).names();
        List<Integer> positions = components.stream()
                .map(component -> positionOf(component, components.indexOf(component), given))
                .distinct()
                .toList();
        if (positions.contains(-1) || positions.size() != components.size() || given.size() != components.size()) {
            throw new RefusedException(record + " has the components " + components + ", but "
                    + PeerText.printable(given) + " were given; rename them, or pass tuple(value) to go by position");
        }
        return positions.stream().map(values::get).toList();
    }

    /** {@code user_id} stands for {@code userId}. Python calls a field {@code _2} if it has no usable name. */
    private static int positionOf(String component, int index, List<String> given) {
        if (given.contains(component)) {
            return given.indexOf(component);
        }
        for (int i = 0; i < given.size(); i++) {
            if (given.get(i).replace("_", "").equalsIgnoreCase(component.replace("_", ""))) {
                return i;
            }
        }
        return given.indexOf("_" + index);
    }
}
