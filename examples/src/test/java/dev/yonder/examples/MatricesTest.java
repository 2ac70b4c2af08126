package dev.yonder.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Server;
import dev.yonder.env.EnvClient;
import dev.yonder.env.EnvServer;
import dev.yonder.env.Envs;
import dev.yonder.env.Step;
import dev.yonder.wire.value.NdArray;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

class MatricesTest {
    private static final String LOOPBACK = "tcp://127.0.0.1:0";

    @Test
    void aServiceTakesAndReturnsMatrices() {
        try (Server server = Matrices.serveSolver(LOOPBACK);
                Connection connection =
                        Yonder.builder().arrayBackend(new EjmlBackend(), null).connect(server.address())) {
            DMatrixRMaj x = connection
                    .root(Matrices.Solver.class)
                    .solve(new DMatrixRMaj(2, 2, true, 2, 1, 0, 4), new DMatrixRMaj(2, 1, true, 4, 8));

            assertThat(x.getClass()).isEqualTo(DMatrixRMaj.class);
            assertThat(x.numRows).isEqualTo(2);
            assertThat(x.data).containsExactly(1, 2);
        }
    }

    @Test
    void eachEndOfAnEnvChoosesItsOwnBackend() {
        try (EnvServer server = Matrices.serveProduct(LOOPBACK);
                EnvClient ejml =
                        Envs.builder().arrayBackend(new EjmlBackend(), null).connect(server.address());
                EnvClient plain = Envs.connect(server.address())) {
            Step<DMatrixRMaj> first =
                    ejml.<DMatrixRMaj, DMatrixRMaj>env("product").step(new DMatrixRMaj(2, 2, true, 1, 2, 3, 4));
            Step<NdArray> second = plain.<NdArray, Object>env("product").step(List.of(List.of(0, 1), List.of(1, 0)));

            assertThat(first.observation().data).containsExactly(1, 2, 3, 4);
            assertThat(second.observation())
                    .isEqualTo(NdArray.wrap(new double[] {3, 4, 1, 2}).reshape(2, 2));
        }
    }

    @Test
    void sharesMemoryInBothDirectionsAndSendsOnlyWhatAShrunkMatrixHolds() {
        EjmlBackend backend = new EjmlBackend();
        DMatrixRMaj matrix = new DMatrixRMaj(2, 3, true, 1, 2, 3, 4, 5, 6);
        assertThat(((DMatrixRMaj) backend.fromNdArray(backend.toNdArray(matrix), null)).data)
                .isSameAs(matrix.data);

        matrix.reshape(1, 2, true);
        assertThat(backend.toNdArray(matrix))
                .isEqualTo(NdArray.wrap(new double[] {1, 2}).reshape(1, 2));
    }
}
