package dev.yonder.objects.thrown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.values.PlainData;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings({"OverrideThrowableToString", "UnsynchronizedOverridesSynchronized"}) // As users write them.
class OwnExceptionsTest {
    static class Declined extends IllegalStateException {
        private final int code;
        final Object context;

        Declined(int code, Object context) {
            super("declined");
            this.code = code;
            this.context = context;
        }

        int code() {
            return code;
        }
    }

    static class Shouting extends Declined {
        private final int code;

        Shouting(int code) {
            super(-code, null);
            this.code = code;
        }

        String original() {
            return super.getMessage();
        }

        @Override
        public String getMessage() {
            return original().toUpperCase(Locale.ROOT) + code;
        }
    }

    static class Wrapper extends RuntimeException {
        private final Throwable wrapped;

        Wrapper(Throwable wrapped) {
            super(null, null, false, false);
            this.wrapped = wrapped;
        }

        @Override
        public Throwable getCause() {
            return wrapped;
        }

        @Override
        public String getMessage() {
            return "around " + wrapped.getMessage();
        }
    }

    static class Deadlock extends SQLException {
        final String table;

        Deadlock(String table) {
            super("deadlock", "40001", 1213);
            this.table = table;
        }
    }

    static class NoConfig extends NoSuchFileException {
        NoConfig() {
            super("app.conf");
        }
    }

    static class Fickle extends IOException {
        @Override
        public String getMessage() {
            return "instance " + System.identityHashCode(this);
        }
    }

    static final class FinalFickle extends Fickle {}

    static class Broken extends IOException {
        @Override
        public String getMessage() {
            throw new IllegalStateException();
        }
    }

    @Test
    void fieldsArriveThoughPrivateFinalOrShadowed() {
        Shouting arrived = (Shouting) new Peer().cross(new Shouting(4));

        assertThat(arrived).hasMessage("DECLINED4").hasNoSuppressedExceptions();
        assertThat(arrived.original()).isEqualTo("declined");
        assertThat(arrived.code()).isEqualTo(-4);
    }

    @Test
    void anOverriddenCauseIsTheSameObjectAsItsField() {
        Wrapper arrived = (Wrapper) new Peer().cross(new Wrapper(new IOException("disk")));

        assertThat(arrived).hasMessage("around disk");
        assertThat(arrived.getCause()).isInstanceOf(IOException.class);
        assertThat(arrived.getStackTrace()).isEmpty();
    }

    @Test
    void aJdkSuperclassKeepsItsPrivateState() {
        Deadlock arrived = (Deadlock) new Peer().cross(new Deadlock("orders"));

        assertThat(List.of(arrived.table, arrived.getSQLState(), arrived.getErrorCode()))
                .isEqualTo(List.of("orders", "40001", 1213));
    }

    @Test
    void anUnfindClassArrivesAsItsNearestKnownSuperclass() {
        Throwable arrived = new Peer(Deadlock.class).cross(new Deadlock("orders"));

        assertThat(arrived).isExactlyInstanceOf(SQLException.class).hasMessage(Deadlock.class.getName() + ": deadlock");
        assertThat(((SQLException) arrived).getSQLState()).isEqualTo("40001");
        assertThat(new Peer(Deadlock.class, SQLException.class).cross(new Deadlock("")))
                .isExactlyInstanceOf(Exception.class);
        assertThatThrownBy(
                        () -> new Peer(Exception.class, Throwable.class, RuntimeException.class).cross(new Exception()))
                .isInstanceOf(RefusedException.class);
    }

    @Test
    void aSuperclassThatComputesItsMessageNamesTheClassInANote() {
        Throwable arrived = new Peer(NoConfig.class).cross(new NoConfig());

        assertThat(arrived).isExactlyInstanceOf(NoSuchFileException.class).hasMessage("app.conf");
        assertThat(arrived.getSuppressed()[0]).hasMessageContaining(NoConfig.class.getName());
    }

    @Test
    void aFieldThatCannotCrossIsNamedAndTheOthersArrive() {
        Declined arrived = (Declined) new Peer().cross(new Declined(1, Thread.currentThread()));

        assertThat(arrived).isExactlyInstanceOf(Declined.class).hasMessage("declined");
        assertThat(arrived.code()).isEqualTo(1);
        assertThat(arrived.getSuppressed()[0]).hasMessageContainingAll("field context", "a Thread stays at home");
    }

    @Test
    void aFieldThatThePeerLacksIsNamed() {
        Peer peer = new Peer();
        Map<String, Object> data = Throwables.write(new Declined(1, "here"), peer);
        ((Map<?, ?>) data.get("fields")).remove("code");
        Throwable arrived = Throwables.read(PlainData.sent(data), peer);

        assertThat(arrived).isExactlyInstanceOf(Declined.class);
        assertThat(arrived.getSuppressed()[0]).hasMessageContaining("field code");
    }

    @Test
    void aMessageThatTheClassWouldNotComputeHereIsKeptAlsoOnASecondHop() {
        Fickle fickle = new Fickle();

        assertThat(new Peer().cross(new Peer().cross(fickle)))
                .isInstanceOf(Fickle.class)
                .hasMessage(fickle.getMessage())
                .hasToString(fickle.toString())
                .hasNoSuppressedExceptions();
    }

    @Test
    void aFinalClassWithAnotherMessageHasThePeersInANote() {
        Fickle fickle = new FinalFickle();
        Throwable arrived = new Peer().cross(fickle);

        assertThat(arrived).isExactlyInstanceOf(FinalFickle.class);
        assertThat(arrived.getSuppressed()[0]).hasMessageContaining(fickle.getMessage());
    }

    @Test
    void aMessageThatThrowsDoesNotCostTheClass() {
        Throwable arrived = new Peer().cross(new Broken());

        assertThat(arrived).isInstanceOf(Broken.class);
        assertThat(arrived.getSuppressed()[0]).hasMessageContaining("IllegalStateException");
    }

    @Test
    void aClosedModuleIsServedThroughItsPublicMembers(@TempDir Path directory) throws Exception {
        ClassLoader loader = closedModule(directory, """
                package shop;
                public class Faults {
                    public static class Status extends RuntimeException {
                        private final int status;
                        private final String path;
                        public Status(String path, int status, String message) {
                            super(status + " " + message);
                            this.status = status;
                            this.path = path;
                        }
                        public Status() { this("/cart", 404, "gone"); }
                        public int status() { return status; }
                        public String getPath() { return path; }
                    }
                    public static class Secret extends IllegalStateException {
                        private final int pin = 7;
                    }
                }
                """);
        Throwable status = (Throwable)
                loader.loadClass("shop.Faults$Status").getConstructor().newInstance();
        Throwable secret = (Throwable)
                loader.loadClass("shop.Faults$Secret").getConstructor().newInstance();

        Throwable arrived = new Peer(loader).cross(status);
        assertThat(arrived).hasSameClassAs(status).hasMessage("404 gone");
        assertThat(status.getClass().getMethod("getPath").invoke(arrived)).isEqualTo("/cart");
        Throwable incomplete = new Peer(loader).cross(secret);
        assertThat(incomplete).hasSameClassAs(secret);
        assertThat(incomplete.getSuppressed()[0]).hasMessageContainingAll("pin", "module shop is not open");
    }

    private static ClassLoader closedModule(Path directory, String faults) throws IOException {
        Path descriptor = Files.writeString(directory.resolve("module-info.java"), "module shop { exports shop; }");
        Path source = Files.writeString(directory.resolve("Faults.java"), faults);
        Path classes = directory.resolve("classes");
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-d",
                                classes.toString(),
                                descriptor.toString(),
                                source.toString()))
                .isZero();
        Configuration graph =
                ModuleLayer.boot().configuration().resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("shop"));
        return ModuleLayer.boot()
                .defineModulesWithOneLoader(graph, ClassLoader.getSystemClassLoader())
                .findLoader("shop");
    }
}
