package dev.yonder.objects.thrown;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TracesTest {
    private static final String SERVING =
            "jdk.internal.reflect.Accessor java.lang.reflect.Method dev.yonder.objects.Call dev.yonder.link.io.LinkReader java.lang.Thread";
    private static final String MARKER = "--- remote call ---";

    @Test
    void framesArriveAndSharedOnesAreSentOnce() {
        StackTraceElement[] frames = {
            new StackTraceElement(null, "java.base", null, "java.lang.Object", "wait", null, -2),
            new StackTraceElement("a.B$$Lambda/0x01", "run", null, -1),
            new StackTraceElement("a.B", "adds (twice)", "B.kt", 12)
        };
        IOException thrown = new IOException(new Error());
        thrown.setStackTrace(frames);
        thrown.getCause().setStackTrace(Arrays.copyOfRange(frames, 1, 3));

        Throwable arrived = new Peer().cross(thrown);

        assertThat(arrived.getStackTrace()).isEqualTo(frames);
        assertThat(arrived.getCause().getStackTrace())
                .isEqualTo(thrown.getCause().getStackTrace());
        assertThat(Throwables.write(thrown, new Peer()).toString()).containsOnlyOnce("B.kt");
    }

    @Test
    void theJoinedTraceRunsFromTheThrowToTheCaller() {
        Throwable remote = thrownAt("shop.Stock shop.Inventory " + SERVING);
        remote.initCause(thrownAt("shop.Disk shop.Inventory " + SERVING));
        remote.addSuppressed(thrownAt("shop.Pool java.lang.Thread"));

        joinThroughProxy(remote, "tcp://shop:1");

        assertThat(classes(remote)).startsWith("shop.Stock", "shop.Inventory", MARKER);
        assertThat(remote.getStackTrace()[2].toString()).contains("tcp://shop:1");
        assertThat(classes(remote).get(3)).contains("$Proxy");
        assertThat(classes(remote)).contains(TracesTest.class.getName());
        assertThat(classes(remote.getCause()))
                .startsWith("shop.Disk")
                .endsWith(classes(remote).stream().skip(1).toArray(String[]::new));
        assertThat(classes(remote.getSuppressed()[0])).containsExactly("shop.Pool", "java.lang.Thread");
    }

    @Test
    void earlierHopsAndOurOwnThrowingFramesAreKept() {
        Throwable remote = thrownAt("dev.yonder.link.Link shop.Inventory " + SERVING);
        joinThroughProxy(remote, "first");
        Throwable forwarded = new Peer().cross(remote);

        joinThroughProxy(forwarded, "second");

        assertThat(classes(forwarded)).startsWith("dev.yonder.link.Link", "shop.Inventory", MARKER);
        assertThat(forwarded.getStackTrace()[2].getFileName()).isEqualTo("first");
        assertThat(forwarded.getStackTrace()[4].getFileName()).isEqualTo("second");
    }

    @Test
    void anExceptionWithoutFramesStillShowsItsCaller() {
        Throwable remote = Traces.note("no frames");

        joinThroughProxy(remote, "peer");

        assertThat(classes(remote)).startsWith(MARKER).contains(TracesTest.class.getName());
    }

    private static void joinThroughProxy(Throwable remote, String peer) {
        Runnable proxy = (Runnable) Proxy.newProxyInstance(
                TracesTest.class.getClassLoader(), new Class<?>[] {Runnable.class}, (self, method, arguments) -> {
                    Throwables.joinTraces(remote, peer);
                    return null;
                });
        proxy.run();
    }

    private static Throwable thrownAt(String classes) {
        Throwable thrown = new IllegalStateException();
        thrown.setStackTrace(Arrays.stream(classes.split(" "))
                .map(name -> new StackTraceElement(name, "run", null, 1))
                .toArray(StackTraceElement[]::new));
        return thrown;
    }

    private static List<String> classes(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .map(StackTraceElement::getClassName)
                .toList();
    }
}
