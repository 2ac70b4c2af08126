package dev.yonder.objects.thrown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.values.PlainData;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableTest {
    private final Peer peer = new Peer();

    @Test
    void cyclesAndSharedExceptionsKeepTheirShape() {
        IOException first = new IOException("first");
        SQLException second = new SQLException("second", "S", 2, first);
        first.initCause(second);
        first.addSuppressed(second);
        second.addSuppressed(first);
        second.setNextException(second);

        Throwable arrived = peer.cross(first);

        SQLException cause = (SQLException) arrived.getCause();
        assertThat(cause.getCause()).isSameAs(arrived);
        assertThat((Throwable) cause.getNextException()).isSameAs(cause);
        assertThat(cause.getSuppressed()).containsExactly(arrived);
        assertThat(arrived.getSuppressed()).containsExactly(cause);
    }

    @Test
    void aCycleThroughAConstructorArgumentFallsBack() {
        IOException target = new IOException("target");
        target.addSuppressed(new InvocationTargetException(target));

        Throwable arrived = peer.cross(target);

        assertThat(arrived.getSuppressed()[0])
                .isExactlyInstanceOf(ReflectiveOperationException.class)
                .hasMessageContainingAll("InvocationTargetException", "cycle");
        assertThat(arrived.getSuppressed()[0].getCause()).isSameAs(arrived);
    }

    @Test
    void aLongChainArrivesWhole() {
        List<Throwable> arrived = causes(peer.cross(chain(10_000)));

        assertThat(arrived.size()).isEqualTo(10_000);
        assertThat(arrived.stream().map(Object::getClass).distinct().toList()).isEqualTo(List.of(SQLException.class));
        assertThat(arrived.get(9_999)).hasMessage("link 0");
    }

    @Test
    void whatIsBeyondTheLimitsIsLeftOutAndSaysSo() {
        List<Throwable> arrived = causes(peer.cross(chain(TableLimits.EXCEPTIONS + 5)));

        assertThat(arrived.size()).isEqualTo(TableLimits.EXCEPTIONS);
        assertThat(arrived.get(TableLimits.EXCEPTIONS - 1)).hasMessageContaining("left out");
        assertThat(peer.cross(new IOException("x".repeat(TableLimits.MESSAGE_TEXT + 9))))
                .hasMessageEndingWith("(9 characters left out)");
    }

    @Test
    void aPeerInAnotherLanguageSendsThreeStrings() {
        Throwable python = Throwables.read(
                Map.of("class", "ValueError", "message", "bad", "trace", "Traceback:\n  f\033[2J"), peer);
        Throwable sql = Throwables.read(Map.of("class", "java.sql.SQLException", "message", "bad"), peer);

        assertThat(python).isExactlyInstanceOf(RuntimeException.class).hasMessage("ValueError: bad");
        assertThat(python.getSuppressed()[0]).hasMessage("The peer's trace:\nTraceback:\n  f\\u001b[2J");
        assertThat(sql).isExactlyInstanceOf(SQLException.class).hasMessage("bad");
        assertThat(Throwables.read(Map.of("class", "java.lang.String"), peer))
                .isExactlyInstanceOf(RuntimeException.class);
    }

    @Test
    void malformedOrOversizedTablesAreRefused() {
        Map<String, Object> other = Map.of("class", "E");
        for (Object data : List.of(
                "text",
                Map.of(),
                Map.of("class", "E", "cause", 0L),
                Map.of("class", "E", "cause", 1L),
                Map.of("class", "E", "shared", 1L),
                Map.of("class", "E", "frames", "\n".repeat(TableLimits.FRAMES_EACH + 1)),
                Map.of("class", "E", "message", "x".repeat(TableLimits.MESSAGE_TEXT_READ + 1)),
                Map.of("class", "E", "others", Collections.nCopies(TableLimits.EXCEPTIONS, other)))) {
            assertThatThrownBy(() -> Throwables.read(data, peer))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("malformed");
        }
    }

    @Test
    void theWorkSpentOnWrongMessagesIsBounded() {
        List<Object> others = new ArrayList<>();
        others.add(Map.of("class", "java.io.IOException", "message", "x".repeat(1_000_000)));
        others.addAll(Collections.nCopies(
                10_000,
                Map.of(
                        "class",
                        "java.rmi.RemoteException",
                        "cause",
                        1L,
                        "fields",
                        Map.of(),
                        "links",
                        Map.of("detail", 1L))));
        List<Long> all = LongStream.rangeClosed(1, others.size()).boxed().toList();

        Throwable arrived =
                Throwables.read(Map.of("class", "java.lang.Error", "suppressed", all, "others", others), peer);

        assertThat(arrived.getSuppressed()[100])
                .isExactlyInstanceOf(IOException.class)
                .hasMessageContaining("too many");
    }

    @Test
    void damagedDataGivesAnExceptionOrARefusal() {
        Random random = new Random(1);
        JdkExceptionsTest.exceptions().forEach(thrown -> {
            Object data = Throwables.write(thrown, peer);
            for (int i = 0; i < 50; i++) {
                Throwable failure = catchThrowable(() -> Throwables.read(PlainData.damaged(data, random), peer));
                if (failure != null) {
                    assertThat(failure).isInstanceOf(RefusedException.class);
                }
            }
        });
    }

    private static Throwable chain(int length) {
        Throwable last = null;
        for (int i = 0; i < length; i++) {
            last = new SQLException("link " + i, "S", i, last);
        }
        return last;
    }

    private static List<Throwable> causes(Throwable first) {
        return Stream.iterate(first, Objects::nonNull, Throwable::getCause).toList();
    }
}
