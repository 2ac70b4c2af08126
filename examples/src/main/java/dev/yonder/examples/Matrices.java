package dev.yonder.examples;

import dev.yonder.Yonder;
import dev.yonder.api.Server;
import dev.yonder.env.Env;
import dev.yonder.env.EnvServer;
import dev.yonder.env.Envs;
import dev.yonder.env.Reset;
import dev.yonder.env.Start;
import dev.yonder.env.Step;
import dev.yonder.wire.space.BoxSpace;
import dev.yonder.wire.space.Space;
import dev.yonder.wire.value.DType;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** A service and an env that take and return EJML's matrices, through {@link EjmlBackend}. */
public final class Matrices {
    private Matrices() {}

    /** Solves linear systems. */
    public interface Solver {
        /** Returns x, where a x = b. */
        DMatrixRMaj solve(DMatrixRMaj a, DMatrixRMaj b);
    }

    /** Serves a {@link Solver}. */
    public static Server serveSolver(String address) {
        return Yonder.builder().arrayBackend(new EjmlBackend(), null).serve(address, Solver.class, (a, b) -> {
            DMatrixRMaj x = new DMatrixRMaj(a.numCols, b.numCols);
            if (!CommonOps_DDRM.solve(a, b, x)) {
                throw new IllegalArgumentException("the matrix is singular");
            }
            return x;
        });
    }

    /** Hosts {@code product}, an env whose 2 by 2 state is multiplied by each action. The reward is its trace. */
    public static EnvServer serveProduct(String address) {
        return Envs.builder()
                .arrayBackend(new EjmlBackend(), null)
                .host("product", new Product())
                .serve(address);
    }

    private static final class Product implements Env<DMatrixRMaj, DMatrixRMaj> {
        private DMatrixRMaj state = CommonOps_DDRM.identity(2);

        @Override
        public Space observationSpace() {
            return BoxSpace.of(DType.FLOAT64, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 2, 2);
        }

        @Override
        public Space actionSpace() {
            return observationSpace();
        }

        @Override
        public Start<DMatrixRMaj> reset(Reset reset) {
            state = CommonOps_DDRM.identity(2);
            return new Start<>(state);
        }

        @Override
        public Step<DMatrixRMaj> step(DMatrixRMaj action) {
            state = CommonOps_DDRM.mult(action, state, null);
            return new Step<>(state, CommonOps_DDRM.trace(state), false, false);
        }
    }
}
