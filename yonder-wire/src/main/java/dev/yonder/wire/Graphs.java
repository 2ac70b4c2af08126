package dev.yonder.wire;

import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A graph as its five fields, in the order in which they are written. */
final class Graphs {
    static final List<String> FIELDS = List.of("n_nodes", "n_edges", "nodes_features", "edges_features", "edges");

    private Graphs() {}

    static @Nullable NdArray[] fieldsOf(GraphInstance graph) {
        return new NdArray[] {
            graph.nodeCount(), graph.edgeCount(), graph.nodeFeatures(), graph.edgeFeatures(), graph.edges()
        };
    }

    static GraphInstance of(@Nullable Object[] fields) {
        @Nullable NdArray[] arrays = new NdArray[fields.length];
        for (int i = 0; i < fields.length; i++) {
            if (fields[i] instanceof NdArray array) {
                arrays[i] = array;
            } else if (fields[i] != null) {
                throw Refusals.expected("a graph's " + FIELDS.get(i), "an array", fields[i]);
            }
        }
        NdArray nodeCount = arrays[0];
        if (nodeCount == null) {
            throw Refusals.expected("a graph's n_nodes", "an array", null);
        }
        try {
            return new GraphInstance(nodeCount, arrays[1], arrays[2], arrays[3], arrays[4]);
        } catch (IllegalArgumentException e) {
            throw Refusals.malformed(e);
        }
    }
}
