package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.Peers;
import dev.yonder.objects.stranger.Strangers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExceptionsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    static class Overdrawn extends Exception {
        private final long missing;
        private final List<String> accounts = new ArrayList<>(List.of("savings"));

        Overdrawn(long missing, Throwable cause) {
            super("short by " + missing, cause);
            this.missing = missing;
        }
    }

    static class Service {
        Exception next;

        public void fail() throws Exception {
            throw next;
        }

        public void run(Runnable callback) throws IOException {
            try (Closeable resource = () -> {
                throw new IOException("cannot close");
            }) {
                callback.run();
            }
        }
    }

    private final Service served = new Service();

    private Throwable cross(Exception thrown) {
        served.next = thrown;
        return catchThrowable(peers.proxy(Service.class, served)::fail);
    }

    @Test
    void aCustomExceptionKeepsItsFieldsCauseAndSuppressedOnes() {
        Overdrawn thrown = new Overdrawn(5, new ArithmeticException("negative"));
        thrown.addSuppressed(new IOException("no receipt"));
        Overdrawn caught = (Overdrawn) cross(thrown);
        peers.clientEnd().close();

        assertThat(caught).hasMessage("short by 5").hasSuppressedException(new IOException("no receipt"));
        assertThat(caught.getCause())
                .isExactlyInstanceOf(ArithmeticException.class)
                .hasMessage("negative");
        assertThat(caught.missing).isEqualTo(5);
        assertThat(caught.accounts).containsExactly("savings");
    }

    @Test
    void theJdksExceptionsKeepTheirPrivateState() {
        SQLException sql = new SQLException("deadlock", "40001", 1213);
        sql.setNextException(new SQLException("rolled back"));
        SQLException caught = (SQLException) cross(sql);
        assertThat(List.of(
                        caught.getSQLState(),
                        caught.getErrorCode(),
                        caught.getNextException().getMessage()))
                .isEqualTo(List.of("40001", 1213, "rolled back"));

        NoSuchFileException file = (NoSuchFileException) cross(new NoSuchFileException("a", "b", "gone"));
        assertThat(List.of(file.getFile(), file.getOtherFile(), file.getMessage()))
                .containsExactly("a", "b", "a -> b: gone");
    }

    @Test
    void anUnknownClassArrivesAsItsNearestKnownSuperclass() {
        assertThat(cross(Strangers.exception()))
                .isExactlyInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("Strangers$Odd", "odd");
    }

    @Test
    void oneTraceReadsAcrossBothProcesses() {
        Supplier<?> failing = ExceptionsTest::failOverThere;
        Throwable caught = catchThrowable(peers.proxy(Supplier.class, failing)::get);
        assertThat(caught.getStackTrace())
                .extracting(StackTraceElement::getMethodName)
                .startsWith("failOverThere")
                .contains("oneTraceReadsAcrossBothProcesses")
                .doesNotContain("runWorker");
        assertThat(Arrays.toString(caught.getStackTrace()))
                .contains(peers.clientEnd().peer());
    }

    @Test
    void aCallbacksExceptionReachesItsOwnCallerIntact() {
        RuntimeException own = Strangers.exception();
        Service service = peers.proxy(Service.class, served);
        assertThatThrownBy(() -> service.run(() -> {
                    throw own;
                }))
                .isSameAs(own);
        assertThat(own.getSuppressed()).singleElement().hasToString("java.io.IOException: cannot close");
    }

    @Test
    void itDoesSoAsACauseToo() {
        RuntimeException own = Strangers.exception();
        ExecutorService pool = peers.proxy(ExecutorService.class, Executors.newSingleThreadExecutor());
        Future<?> task = pool.submit(() -> {
            throw own;
        });
        pool.shutdown();
        assertThatThrownBy(task::get)
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(own);
    }

    @Test
    void theOriginalIsReleasedOnceThePeerDropsItsCopy() {
        Service service = peers.proxy(Service.class, served);
        assertThatThrownBy(() -> service.run(ExceptionsTest::failOverThere)).hasMessage("over there");
        Peers.afterCollection(
                "nothing is exported", () -> peers.clientEnd().statistics().exports() == 0);
    }

    private static Object failOverThere() {
        throw new IllegalStateException("over there");
    }
}
