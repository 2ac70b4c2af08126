package dev.yonder.wire.syntax;

import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A graph as its five fields, in the order in which they are written. */
public final class GraphFields {
    public static final List<String> NAMES = List.of("n_nodes", "n_edges", "nodes_features", "edges_features", "edges");

    private GraphFields() {}

    public static @Nullable NdArray[] fieldsOf(GraphInstance graph) {
        return new NdArray[] {
            graph.nodeCount(), graph.edgeCount(), graph.nodeFeatures(), graph.edgeFeatures(), graph.edges()
        };
    }
}
