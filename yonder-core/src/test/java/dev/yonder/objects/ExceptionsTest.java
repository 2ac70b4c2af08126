package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.objects.call.Callee;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.Exceptions;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.marshal.Slots;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.CallFailures;
import dev.yonder.objects.model.Service;
import dev.yonder.objects.proxy.Stub;
import dev.yonder.objects.refs.Import;
import dev.yonder.objects.stranger.StrangeExceptions;
import dev.yonder.objects.stranger.StrangeExceptions.Code;
import dev.yonder.objects.stranger.StrangeExceptions.Harmless;
import dev.yonder.objects.stranger.StrangeExceptions.Mode;
import dev.yonder.objects.stranger.StrangeExceptions.Rejected;
import dev.yonder.objects.stranger.StrangeExceptions.WithMode;
import dev.yonder.objects.stranger.Strangers;
import dev.yonder.objects.types.JavaType;
import dev.yonder.protocol.Tags;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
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

    static class Logged extends Exception {
        private final transient Thread log = new Thread("hello");

        @Override
        public String getMessage() {
            return "after " + log.getName().length() + " characters";
        }
    }

    static class Localized extends Exception {
        private final transient Thread log = new Thread("hello");

        Localized() {
            super("hello");
        }

        @Override
        public String getLocalizedMessage() {
            return log.getName();
        }
    }

    interface Sneaky {
        default void fail() {
            sneak();
        }

        default int count() {
            return sneak();
        }

        default Sneaky next() {
            return this;
        }

        default Runnable task() {
            return ExceptionsTest::sneak;
        }

        default List<String> items() {
            return new ArrayList<>(List.of("one"));
        }

        default void run(Runnable callback) {
            callback.run();
        }

        default String classThrownBy(Runnable callback) {
            return catchThrowable(callback::run).getClass().getSimpleName();
        }

        default CompletableFuture<Integer> later() {
            return CompletableFuture.supplyAsync(ExceptionsTest::sneak);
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
    void aClassThatNoSignatureNamesArrivesAsItself() {
        assertThat(cross(Strangers.exception()))
                .hasSameClassAs(Strangers.exception())
                .hasMessage("odd")
                .hasNoSuppressedExceptions();
    }

    @Test
    void itsEnumsAndOwnRecordsCrossWithoutBecomingKnown() {
        served.next = new Rejected();
        Service service = peers.proxy(Service.class, served);
        Rejected caught = (Rejected) catchThrowable(service::fail);
        assertThat(caught).hasNoSuppressedExceptions();
        assertThat(caught.status).isEqualTo(409);
        assertThat(caught.code).isSameAs(Code.BUSY);
        assertThat(caught.details).isEqualTo(new Rejected().details);
        var known = Stub.of(service).callee.pipeline().marshaller.types.known;
        assertThat(known.find(Code.class.getName())).isNull();
        assertThat(known.find(StrangeExceptions.Detail.class.getName())).isNull();
    }

    @Test
    void aPeersNameInitializesNoClassButAnException() {
        Callee callee = Stub.of(peers.proxy(Service.class, served)).callee;
        Import reference = callee.target();
        Marshaller marshaller = callee.pipeline().marshaller;
        Function<Map<String, ?>, Throwable> read =
                entry -> Exceptions.unboxAny(Unboxer.ofValues(marshaller, false), Tags.of(Tags.THROWN, entry));
        Object mode = new Boxer(marshaller, Boxer.Purpose.ANSWER, new Slots()).box(Thread.State.NEW, JavaType.OBJECT);

        assertThat(read.apply(Map.of("class", Harmless.class.getName()))).isExactlyInstanceOf(RuntimeException.class);
        Map<String, ?> fields = Map.of("mode", reference, "next", reference, "others", reference, "wrapper", mode);
        Throwable withMode = read.apply(Map.of("class", WithMode.class.getName(), "fields", fields));
        assertThat(withMode).isExactlyInstanceOf(WithMode.class);
        assertThat(withMode.getSuppressed()[0]).hasMessageContaining("Mode is not a known type");
        assertThat(withMode.getSuppressed()[1]).hasMessageContaining("sent a reference");
        assertThat(withMode.getSuppressed()[2]).hasMessageContaining("Mode is not a known type");
        assertThat(withMode.getSuppressed()[3]).hasMessageContaining("allow(Harmless.class)");
        assertThat(marshaller.types.known.find(Mode.class.getName())).isNull();
        assertThat(StrangeExceptions.INITIALIZED).isEmpty();
    }

    @Test
    void aFieldThatCannotCrossIsNamedAndTheCatchBlockRuns() {
        Throwable caught = cross(new Logged());

        assertThat(caught).isInstanceOf(Logged.class).hasMessage("after 5 characters");
        assertThat(caught).hasToString(new Logged().toString());
        assertThat(caught.getSuppressed()[0]).hasMessageContaining("field log");
        assertThat(cross(new Localized()).getLocalizedMessage()).isEqualTo("hello");
    }

    @Test
    void anUndeclaredCheckedExceptionComesAsItselfByEveryWayOfCalling() {
        Sneaky sneaky = peers.proxy(Sneaky.class, new Sneaky() {});
        Sneaky oneWay = Yonder.oneWay(sneaky);
        List<ThrowingCallable> calls = List.of(
                sneaky::fail,
                Yonder.withTimeout(sneaky, Duration.ofMinutes(1))::fail,
                () -> Yonder.dynamic(sneaky).call("fail"),
                () -> Yonder.chain(sneaky, root -> root.next().count()),
                () -> sneaky.task().run(),
                () -> sneaky.items().forEach(item -> sneak()),
                () -> sneaky.run(ExceptionsTest::sneak),
                () -> {
                    oneWay.fail();
                    Yonder.flush(oneWay);
                },
                () -> {
                    throw catchThrowable(sneaky.later()::join).getCause();
                });
        for (ThrowingCallable call : calls) {
            assertThatThrownBy(call).isExactlyInstanceOf(IOException.class).hasMessage("sneaked");
        }
        assertThat(sneaky.classThrownBy(ExceptionsTest::sneak)).isEqualTo("IOException");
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

    private static int sneak() {
        throw CallFailures.<RuntimeException>rethrow(new IOException("sneaked"));
    }

    private static Object failOverThere() {
        throw new IllegalStateException("over there");
    }
}
