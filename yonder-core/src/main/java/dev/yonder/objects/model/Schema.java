package dev.yonder.objects.model;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Layout;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The name of a class that crosses by value, and the names of its parts in the order in which they are sent. */
public final class Schema {
    public final String typeName;
    public final List<String> names;

    /** The sender lacks the class, and may have the name from anyone. So trust in the sender does not make it known. */
    public final boolean isStandIn;

    private volatile @Nullable Mapping lastMapping;

    /** For each part that is sent, its index in {@code layout}; negative for one that only the sender has. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Mapping(Layout layout, int[] indexes) {}

    public Schema(String typeName, List<String> names) {
        this(typeName, names, false);
    }

    public Schema(String typeName, List<String> names, boolean isStandIn) {
        this.isStandIn = isStandIn;
        this.typeName = typeName;
        this.names = names;
    }

    static Schema read(Map<String, @Nullable Object> description) {
        return new Schema(
                Expect.string(description.get("name")),
                Expect.strings(description.get("parts")),
                Boolean.TRUE.equals(description.get("stand_in")));
    }

    Map<String, ?> describe() {
        return isStandIn
                ? Map.of("name", typeName, "parts", names, "stand_in", true)
                : Map.of("name", typeName, "parts", names);
    }

    /** Matches parts by name, so that two versions of a class may order them differently. */
    public Mapping mapTo(Class<?> type) {
        Mapping mapping = lastMapping;
        if (mapping == null || mapping.layout.type() != type) {
            Layout layout = Layout.of(type);
            for (String needed : layout.names()) {
                if (!names.contains(needed)) {
                    throw new RefusedException("the sender's " + PeerText.printable(typeName) + " has no " + needed
                            + ", which " + type.getSimpleName() + " needs here; the two are different versions");
                }
            }
            mapping = new Mapping(
                    layout, names.stream().mapToInt(layout.names()::indexOf).toArray());
            lastMapping = mapping;
        }
        return mapping;
    }
}
