package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.TypeRef;
import java.io.ByteArrayInputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.sql.DataSource;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.analysis.solvers.UnivariateSolver;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.PointValuePair;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.PowellOptimizer;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.SimplexOptimizer;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;
import org.h2.jdbcx.JdbcDataSource;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;
import org.jgrapht.traverse.TopologicalOrderIterator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Libraries that know nothing of Yonder, used the same way locally and through a proxy. */
class LibrariesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    @Test
    void aSolverCallsBackAFunctionOfTheClient() throws Exception {
        Transcript.<UnivariateSolver, BrentSolver>compare(
                BrentSolver::new,
                solver -> peers.proxy(UnivariateSolver.class, solver),
                BrentSolver::getEvaluations,
                (solver, seen) -> {
                    UnivariateFunction parabola = x -> x * x - 2;
                    seen.note(() -> solver.solve(100, parabola, 2, 3));
                    seen.note(() -> solver.solve(3, parabola, 0, 2));
                    seen.note(() -> solver.solve(100, parabola, 0, 2));
                });
    }

    /** The optimizers sort their options by instanceof, so both peers allow the classes of those. */
    @Test
    void optimizersCallBackAFunctionOfTheClient() throws Exception {
        YonderBuilder options = Yonder.builder()
                .allow(
                        MaxEval.class,
                        InitialGuess.class,
                        ObjectiveFunction.class,
                        SearchInterval.class,
                        UnivariateObjectiveFunction.class)
                .byValue(PointValuePair.class);
        MultivariateFunction bowl = p -> Math.pow(p[0] - 1, 2) + Math.pow(p[1] + 2, 4);
        Transcript.<PowellOptimizer, PowellOptimizer>compare(
                () -> new PowellOptimizer(1e-6, 1e-9),
                optimizer -> peers.proxy(options, PowellOptimizer.class, optimizer),
                PowellOptimizer::getEvaluations,
                (optimizer, seen) -> {
                    PointValuePair best = optimizer.optimize(
                            new MaxEval(1_000),
                            new ObjectiveFunction(bowl),
                            GoalType.MINIMIZE,
                            new InitialGuess(new double[2]));
                    seen.note(best::getPoint);
                    seen.note(best::getValue);
                    seen.note(() -> optimizer.optimize(new MaxEval(5)));
                });
        Transcript.<BrentOptimizer, BrentOptimizer>compare(
                () -> new BrentOptimizer(1e-9, 1e-12),
                optimizer -> peers.proxy(options, BrentOptimizer.class, optimizer),
                BrentOptimizer::getEvaluations,
                (optimizer, seen) -> seen.note(() -> optimizer
                        .optimize(
                                new MaxEval(100),
                                new UnivariateObjectiveFunction(Math::sin),
                                GoalType.MAXIMIZE,
                                new SearchInterval(0, 3))
                        .getPoint()));
    }

    @Test
    void anOptimizerWithItsOptionsByValue() throws Exception {
        YonderBuilder options = Yonder.builder()
                .byValue(
                        MaxEval.class,
                        InitialGuess.class,
                        ObjectiveFunction.class,
                        NelderMeadSimplex.class,
                        PointValuePair.class);
        Transcript.<SimplexOptimizer, SimplexOptimizer>compare(
                () -> new SimplexOptimizer(1e-6, 1e-9),
                optimizer -> peers.proxy(options, SimplexOptimizer.class, optimizer),
                SimplexOptimizer::getEvaluations,
                (optimizer, seen) -> seen.note(() -> optimizer
                        .optimize(
                                new MaxEval(1_000),
                                new ObjectiveFunction(p -> Math.hypot(p[0] - 1, p[1])),
                                GoalType.MINIMIZE,
                                new InitialGuess(new double[2]),
                                new NelderMeadSimplex(2))
                        .getPoint()));
    }

    @Test
    void h2ThroughJdbc() throws Exception {
        Callable<DataSource> database = () -> {
            JdbcDataSource source = new JdbcDataSource();
            source.setURL("jdbc:h2:mem:");
            return source;
        };
        Transcript.<DataSource, DataSource>compare(
                database, source -> peers.proxy(DataSource.class, source), source -> "", (source, seen) -> {
                    try (java.sql.Connection connection = source.getConnection();
                            Statement statement = connection.createStatement()) {
                        statement.execute(
                                "create table part(id int primary key, name varchar, price decimal(9,2), made timestamp, photo blob, tags int array)");
                        connection.setAutoCommit(false);
                        PreparedStatement insert =
                                connection.prepareStatement("insert into part values(?, ?, ?, ?, ?, ?)");
                        for (int id = 1; id <= 3; id++) {
                            insert.setInt(1, id);
                            insert.setObject(2, id == 2 ? null : "bolt");
                            insert.setBigDecimal(3, new BigDecimal("1.50"));
                            insert.setTimestamp(4, Timestamp.valueOf("2020-02-03 04:05:06.789"));
                            insert.setBinaryStream(5, new ByteArrayInputStream(new byte[] {1, 2, 3}));
                            insert.setArray(6, connection.createArrayOf("int", new Integer[] {id, 9}));
                            insert.addBatch();
                        }
                        seen.note(insert::executeBatch);
                        var savepoint = connection.setSavepoint();
                        seen.note(() -> statement.executeUpdate("delete from part"));
                        seen.run(() -> connection.rollback(savepoint));
                        SQLException clash = (SQLException) catchThrowable(insert::execute);
                        seen.note(() -> clash.getSQLState() + " " + clash.getErrorCode() + " "
                                + (clash instanceof java.sql.SQLIntegrityConstraintViolationException));
                        ResultSet rows = statement.executeQuery("select * from part order by id");
                        seen.note(() -> rows.getMetaData().getColumnName(2));
                        seen.note(() -> rows.getStatement() == statement);
                        while (rows.next()) {
                            seen.note(() -> rows.getString("name") + rows.wasNull());
                            seen.note(() -> List.of(rows.getObject(1), rows.getObject(3), rows.getObject(4)));
                            seen.note(() -> rows.getObject(4, LocalDate.class));
                            seen.note(() -> rows.getObject(1, Long.class).getClass());
                            seen.note(() -> rows.getBlob(5).getBinaryStream().readAllBytes());
                            seen.note(() -> rows.getArray(6).getArray());
                        }
                        seen.note(() -> connection.getMetaData().getDatabaseProductName());
                    }
                });
    }

    @Test
    void gsonParsesARemoteReader() throws Exception {
        String json = "{\"name\": \"bolt\", \"sizes\": [1, 2.5, null]} [";
        Transcript.<Reader, Reader>compare(
                () -> new StringReader(json),
                in -> peers.proxy(Reader.class, in),
                in -> "",
                (in, seen) ->
                        seen.note(() -> new Gson().getAdapter(JsonElement.class).fromJson(in)));
        assertRefused(
                () -> peers.proxy(JsonReader.class, new JsonReader(new StringReader(json))),
                "the final method JsonReader.");
    }

    @Test
    void gsonTree() throws Exception {
        Callable<JsonElement> tree = () -> JsonParser.parseString("{\"name\": \"bolt\", \"sizes\": [1, 2.5]}");
        JsonElement remote = peers.proxy(JsonElement.class, tree.call());
        assertThat(remote.isJsonObject()).isTrue();
        assertRefused(remote::getAsJsonObject, "JsonObject", "it is final", "-javaagent:");

        RemoteObject sizes = (RemoteObject)
                ((RemoteObject) Yonder.dynamic(remote).call("getAsJsonObject")).call("getAsJsonArray", "sizes");
        sizes.call("add", 4);
        assertThat(remote.toString()).isEqualTo("{\"name\":\"bolt\",\"sizes\":[1,2.5,4]}");

        YonderBuilder asText =
                Yonder.builder().adapt(JsonElement.class, String.class, JsonElement::toString, JsonParser::parseString);
        assertThat(peers.proxy(asText, JsonElement.class, tree.call()).getAsJsonObject())
                .isEqualTo(tree.call());
    }

    @Test
    void jgraphtsEdgeClassIsRefusedBecauseTheLibraryReadsItsFields() {
        Graph<String, DefaultWeightedEdge> graph = peers.proxy(
                new TypeRef<Graph<String, DefaultWeightedEdge>>() {},
                new SimpleDirectedWeightedGraph<String, DefaultWeightedEdge>(DefaultWeightedEdge.class));
        List.of("a", "b").forEach(graph::addVertex);
        assertRefused(() -> graph.addEdge("a", "b"), "Graph.addEdge ran", "reads the field IntrusiveEdge.");
    }

    /** With Object for their type, the edges are opaque handles. */
    @Test
    void jgraphtAlgorithmsRunOnARemoteGraph() throws Exception {
        Transcript.<Graph<String, Object>, Graph<String, Object>>compare(
                () -> new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class),
                graph -> peers.proxy(new TypeRef<Graph<String, Object>>() {}, graph),
                Object::toString,
                (graph, seen) -> {
                    List.of("a", "b", "c", "d").forEach(graph::addVertex);
                    for (String edge : List.of("ab1", "bc2", "ac9", "cd1")) {
                        graph.setEdgeWeight(
                                graph.addEdge(edge.substring(0, 1), edge.substring(1, 2)), edge.charAt(2) - '0');
                    }
                    seen.note(() -> graph.addEdge("a", "a"));
                    seen.note(() -> graph.addEdge("a", "z"));
                    seen.note(() -> DijkstraShortestPath.findPathBetween(graph, "a", "d")
                            .getVertexList());
                    new TopologicalOrderIterator<>(graph).forEachRemaining(vertex -> seen.note(() -> vertex));
                    seen.note(() -> graph.edgeSet().contains(graph.getEdge("a", "c")));
                    seen.note(() -> graph.removeAllEdges(new ArrayList<>(graph.edgesOf("b"))));
                    seen.run(() -> graph.vertexSet().clear());
                });
    }
}
