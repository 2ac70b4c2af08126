package dev.yonder.wire.value;

import org.jspecify.annotations.Nullable;

/**
 * A graph, or a batch of graphs. Shapes below are those after any batch axes.
 *
 * @param nodeCount how many nodes each graph has, as integers
 * @param edgeCount how many edges each graph has, as integers
 * @param nodeFeatures [nodes, ...]
 * @param edgeFeatures [edges, ...]
 * @param edges [edges, 2]: the indices of the nodes that each edge joins
 */
public record GraphInstance(
        NdArray nodeCount,
        @Nullable NdArray edgeCount,
        @Nullable NdArray nodeFeatures,
        @Nullable NdArray edgeFeatures,
        @Nullable NdArray edges) {
    /** Checks that the counts and edges are integers. */
    public GraphInstance {
        requireIntegers("n_nodes", nodeCount);
        requireIntegers("n_edges", edgeCount);
        requireIntegers("edges", edges);
    }

    private static void requireIntegers(String field, @Nullable NdArray array) {
        if (array != null && !array.dtype().isInteger()) {
            throw new IllegalArgumentException("a graph's " + field + " must hold integers, not " + array.dtype());
        }
    }
}
