package dev.yonder.wire.space;

import dev.yonder.wire.util.Shapes;
import dev.yonder.wire.value.DType;
import dev.yonder.wire.value.GraphInstance;
import dev.yonder.wire.value.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Graphs with a box of features on each node, and perhaps edges, which may have features too. */
public final class GraphSpace extends Space {
    /** Inclusive limits on a number of nodes or edges: at least 1, and with a null maximum for none. */
    public record Count(long min, @Nullable Long max) {
        /** One or more. */
        public static final Count ANY = new Count(1, null);

        private boolean contains(@Nullable NdArray counts, long[] shape) {
            return counts != null
                    && Arrays.equals(counts.shape(), shape)
                    && elements(counts).allMatch(count -> count >= min && (max == null || count <= max));
        }
    }

    private final BoxSpace nodeFeatures;
    private final Count nodes;
    private final boolean hasEdges;
    private final @Nullable BoxSpace edgeFeatures;
    private final Count edges;
    private final long[] batchShape;

    private GraphSpace(
            BoxSpace nodeFeatures,
            Count nodes,
            boolean hasEdges,
            @Nullable BoxSpace edgeFeatures,
            Count edges,
            long[] batchShape,
            Map<String, ?> metadata) {
        super(metadata);
        Checks.requireRange("nodes", 1, nodes.min, nodes.max);
        Checks.requireRange("edges", 1, edges.min, edges.max);
        Checks.require(hasEdges || edgeFeatures == null, "edge_feature_space needs is_edge");
        if (hasEdges && nodes.max != null && nodes.max <= Integer.MAX_VALUE) {
            long possible = nodes.max * (nodes.max - 1);
            long most = edges.max == null ? edges.min : edges.max;
            Checks.require(most <= possible, nodes.max + " nodes allow " + possible + " edges, not " + most);
        }
        this.nodeFeatures = nodeFeatures;
        this.nodes = nodes;
        this.hasEdges = hasEdges;
        this.edgeFeatures = edgeFeatures;
        this.edges = edges;
        this.batchShape = Checks.shape(batchShape);
    }

    /** Returns the space of single graphs without edges. */
    public static GraphSpace of(BoxSpace nodeFeatures, Count nodes) {
        return new GraphSpace(nodeFeatures, nodes, false, null, Count.ANY, new long[0], Map.of());
    }

    /** Returns this space with edges, and with these features on them unless that is null. */
    public GraphSpace withEdges(@Nullable BoxSpace features, Count count) {
        return new GraphSpace(nodeFeatures, nodes, true, features, count, batchShape, metadata());
    }

    static GraphSpace read(SpaceFields fields) {
        return new GraphSpace(
                fields.box("node_feature_space"),
                new Count(fields.integer("min_nodes"), fields.optionalInteger("max_nodes")),
                fields.get("is_edge", Boolean.class),
                fields.optional("edge_feature_space") == null ? null : fields.box("edge_feature_space"),
                new Count(fields.integer("min_edges"), fields.optionalInteger("max_edges")),
                fields.optional("batch_shape") == null ? new long[0] : fields.shape("batch_shape"),
                fields.metadata());
    }

    @Override
    void writeFields(Map<String, @Nullable Object> document) {
        document.put("max_nodes", nodes.max);
        document.put("min_nodes", nodes.min);
        document.put("max_edges", edges.max);
        document.put("min_edges", edges.min);
        document.put("is_edge", hasEdges);
        document.put("node_feature_space", nodeFeatures.toDocument());
        document.put("edge_feature_space", edgeFeatures == null ? null : edgeFeatures.toDocument());
        document.put("batch_shape", Axes.toTuple(batchShape));
    }

    /** Returns the space of one node's features. */
    public BoxSpace nodeFeatures() {
        return nodeFeatures;
    }

    /** Returns how many nodes a graph may have. */
    public Count nodes() {
        return nodes;
    }

    /** Tells whether the graphs have edges. */
    public boolean hasEdges() {
        return hasEdges;
    }

    /** Returns the space of one edge's features, or null if edges have none. */
    public @Nullable BoxSpace edgeFeatures() {
        return edgeFeatures;
    }

    /** Returns how many edges a graph may have, if it {@link #hasEdges}. */
    public Count edges() {
        return edges;
    }

    /** Returns the axes that come first in each of a value's arrays. */
    public long[] batchShape() {
        return batchShape.clone();
    }

    @Override
    public GraphSpace withMetadata(Map<String, ?> metadata) {
        return new GraphSpace(nodeFeatures, nodes, hasEdges, edgeFeatures, edges, batchShape, metadata);
    }

    /** Tells whether the counts, shapes and features fit. As in UniEnv, edges' node indices are not checked. */
    @Override
    public boolean contains(@Nullable Object value) {
        if (!(value instanceof GraphInstance graph)
                || !nodes.contains(graph.nodeCount(), batchShape)
                || !holds(nodeFeatures, graph.nodeFeatures(), graph.nodeCount())) {
            return false;
        }
        NdArray edgeCount = graph.edgeCount();
        NdArray pairs = graph.edges();
        if (!hasEdges || edgeCount == null || pairs == null) {
            return !hasEdges && edgeCount == null && pairs == null && graph.edgeFeatures() == null;
        }
        return edges.contains(edgeCount, batchShape)
                && Arrays.equals(pairs.shape(), shapeFor(edgeCount, 2))
                && (graph.edgeFeatures() == null || holds(edgeFeatures, graph.edgeFeatures(), edgeCount));
    }

    private boolean holds(@Nullable BoxSpace box, @Nullable NdArray features, NdArray counts) {
        return box != null
                && features != null
                && Arrays.equals(features.shape(), shapeFor(counts, box.shape()))
                && box.bounds.contain(features);
    }

    @Override
    public GraphInstance sample(RandomGenerator random) {
        long[] nodeCounts = new long[Math.toIntExact(Shapes.size(batchShape))];
        Arrays.setAll(
                nodeCounts,
                i -> nodes.max == null
                        ? nodes.min + (long) random.nextExponential()
                        : Sampling.integer(nodes.min, nodes.max, random));
        NdArray nodeCount = NdArray.wrap(nodeCounts).reshape(batchShape);
        NdArray onNodes = nodeFeatures.bounds.sample(shapeFor(nodeCount, nodeFeatures.shape()), random);
        if (!hasEdges) {
            return new GraphInstance(nodeCount, null, onNodes, null, null);
        }
        long[] edgeCounts = Arrays.stream(nodeCounts)
                .map(n -> Sampling.integer(
                        edges.min, edges.max != null ? edges.max : Math.max(edges.min, n * (n - 1)), random))
                .toArray();
        NdArray edgeCount = NdArray.wrap(edgeCounts).reshape(batchShape);
        NdArray pairs = NdArray.zeros(DType.INT64, shapeFor(edgeCount, 2));
        long[] ends = pairs.toLongArray();
        Arrays.setAll(ends, i -> random.nextLong(nodeCounts[i / (ends.length / nodeCounts.length)]));
        NdArray onEdges = edgeFeatures == null
                ? null
                : edgeFeatures.bounds.sample(shapeFor(edgeCount, edgeFeatures.shape()), random);
        return new GraphInstance(nodeCount, edgeCount, onNodes, onEdges, pairs);
    }

    @Override
    public GraphSpace batch(int size) {
        return new GraphSpace(
                nodeFeatures, nodes, hasEdges, edgeFeatures, edges, Axes.prepend(size, batchShape), metadata());
    }

    /** Smaller graphs are padded with the values nearest to zero that their boxes allow. */
    @Override
    GraphInstance stackSome(List<?> values) {
        List<GraphInstance> graphs = values.stream().map(GraphSpace::graph).toList();
        return new GraphInstance(
                Rows.stack(graphs.stream().map(GraphInstance::nodeCount).toList(), DType.INT64, batchShape),
                stackField(graphs, GraphInstance::edgeCount, null),
                stackField(graphs, GraphInstance::nodeFeatures, nodeFeatures),
                stackField(graphs, GraphInstance::edgeFeatures, edgeFeatures),
                stackField(graphs, GraphInstance::edges, null));
    }

    private static @Nullable NdArray stackField(
            List<GraphInstance> graphs, Function<GraphInstance, @Nullable NdArray> field, @Nullable BoxSpace box) {
        List<?> arrays = graphs.stream().map(field).toList();
        if (arrays.stream().allMatch(Objects::isNull)) {
            return null;
        }
        return box == null
                ? Rows.stackPadded(arrays, DType.INT64, index -> 0L)
                : Rows.stackPadded(arrays, box.dtype(), box.bounds::nearestToZero);
    }

    @Override
    public GraphInstance row(@Nullable Object batch, int index) {
        GraphInstance graphs = graph(batch);
        NdArray nodeCount = Rows.row(graphs.nodeCount(), index);
        NdArray edgeCount = unpadded(graphs.edgeCount(), index, null);
        return new GraphInstance(
                nodeCount,
                edgeCount,
                unpadded(graphs.nodeFeatures(), index, nodeCount),
                unpadded(graphs.edgeFeatures(), index, edgeCount),
                unpadded(graphs.edges(), index, edgeCount));
    }

    private static @Nullable NdArray unpadded(@Nullable NdArray field, int index, @Nullable NdArray counts) {
        NdArray row = field == null ? null : Rows.row(field, index);
        return row == null || counts == null ? row : Rows.trim(row, counts.rank(), largest(counts));
    }

    private long[] shapeFor(NdArray counts, long... itemShape) {
        return Axes.concat(batchShape, Axes.prepend(largest(counts), itemShape));
    }

    private static long largest(NdArray counts) {
        return elements(counts).max().orElse(0);
    }

    /** A uint64 beyond a long reads as negative, and so fits no count. */
    private static LongStream elements(NdArray counts) {
        NdArray flat = counts.reshape(counts.size());
        return LongStream.range(0, flat.size()).map(i -> ((Number) flat.get(i)).longValue());
    }

    private static GraphInstance graph(@Nullable Object value) {
        return Checks.as(GraphInstance.class, "a value of a GraphSpace", value);
    }
}
