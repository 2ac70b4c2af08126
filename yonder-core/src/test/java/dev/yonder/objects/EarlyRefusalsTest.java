package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.ByValue;
import dev.yonder.api.Crossing;
import dev.yonder.api.Crossing.Way;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import java.io.RandomAccessFile;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What cannot cross is known from signatures: before a method runs, and for a whole API at once. */
class EarlyRefusalsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    public static final class Receipt {
        int lines;
    }

    public static class Draft {
        public int lines;
    }

    @ByValue
    public static class Copied extends Draft {}

    public record Invoice(Receipt receipt) {}

    public static class Till {
        final List<String> ran = new CopyOnWriteArrayList<>();

        public Receipt pay() {
            ran.add("pay");
            return new Receipt();
        }

        public Optional<Receipt[]> refund() {
            ran.add("refund");
            return Optional.empty();
        }

        public CompletableFuture<Receipt> payLater() {
            ran.add("payLater");
            return CompletableFuture.completedFuture(new Receipt());
        }

        public CompletableFuture<Void> open() {
            return CompletableFuture.completedFuture(null);
        }

        public Draft draft() {
            ran.add("draft");
            return new Copied();
        }

        public Thread clerk() {
            ran.add("clerk");
            return Thread.currentThread();
        }

        public Invoice invoice(BitSet taxes, ImmutablesTest.Money total, RandomAccessFile journal) {
            return new Invoice(new Receipt());
        }
    }

    private final Till served = new Till();

    @Test
    void aMethodWhoseResultCouldNotArriveIsNotRun() {
        Till till = peers.proxy(Till.class, served);
        assertThatThrownBy(till::pay)
                .isInstanceOfSatisfying(
                        RefusedException.class, e -> assertThat(e.mayHaveRun()).isFalse())
                .hasMessageContainingAll("Till.pay was not called", "Receipt: it is final", "-javaagent:");
        assertRefused(till::refund, "Till.refund was not called");
        assertThatThrownBy(() -> till.payLater().join()).hasMessageContaining("Till.payLater was not called");
        assertRefused(till::draft, "Draft.lines");
        assertRefused(till::clerk, "Thread", ".trustPeers()");
        assertRefused(() -> Yonder.dynamic(till).call("clerk"), "Thread", ".trustPeers()");
        assertThat(served.ran).isEmpty();
        assertThat(till.open().join()).isNull();
    }

    @Test
    void aMethodRunsIfItsResultMayBeACopyOrTheCallersOwn() {
        Till till = peers.proxy(Yonder.builder().allow(Copied.class), Till.class, served);
        assertThat(till.draft()).isExactlyInstanceOf(Copied.class);

        Server server = peers.add(Yonder.serve(Peers.ANY_PORT, Function.class, Function.identity()));
        Function<Receipt, Receipt> echo = peers.connect(server).root(new TypeRef<Function<Receipt, Receipt>>() {});
        Receipt own = new Receipt();
        assertThat(echo.apply(own)).isSameAs(own);
    }

    @Test
    void aWholeApiIsDescribed() {
        Map<Class<?>, Crossing> report = new HashMap<>();
        Yonder.builder().describe(Till.class).forEach(crossing -> report.put(crossing.type(), crossing));
        Map<Class<?>, Way> ways = new HashMap<>();
        report.forEach((type, crossing) -> ways.put(type, crossing.way()));
        assertThat(ways)
                .containsAllEntriesOf(Map.of(
                        Till.class, Way.PROXY,
                        ImmutablesTest.Money.class, Way.COPY,
                        Void.class, Way.COPY,
                        BitSet.class, Way.MIRROR,
                        Receipt.class, Way.AGENT,
                        Draft.class, Way.AGENT,
                        Invoice.class, Way.AGENT,
                        Thread.class, Way.REFUSED,
                        RandomAccessFile.class, Way.REFUSED));
        assertThat(report.get(Invoice.class).note()).contains("field receipt", "-javaagent:");
        assertThat(report.get(RandomAccessFile.class).usedBy()).isEqualTo("Till.invoice");
        assertThat(report.get(RandomAccessFile.class).note()).contains("Declare it as java.io.Data");
        assertThat(Yonder.builder().byValue(Receipt.class).describe(Invoice.class))
                .allMatch(crossing -> crossing.way() == Way.COPY);
    }

    public interface Reflector {
        default Method method() throws NoSuchMethodException {
            Method method = Till.class.getMethod("payLater");
            method.setAccessible(true);
            return method;
        }

        default Type resultOf(Method method) {
            return method.getGenericReturnType();
        }
    }

    @Test
    @SuppressWarnings("deprecation") // The flag itself is what must cross.
    void reflectionCrossesOnlyBetweenTrustedPeers() throws Exception {
        YonderBuilder trusting = Yonder.builder().token("sixteen characters").trustPeers();
        Reflector reflector = peers.proxy(trusting, Reflector.class, new Reflector() {});
        Method method = reflector.method();
        assertThat(method).isEqualTo(Till.class.getMethod("payLater"));
        assertThat(method.isAccessible()).isTrue();
        assertThat(((ParameterizedType) reflector.resultOf(method)).getActualTypeArguments())
                .containsExactly(Receipt.class);

        Server wary = peers.add(Yonder.builder()
                .token("sixteen characters")
                .serve(Peers.ANY_PORT, Reflector.class, new Reflector() {}));
        Reflector untrusting = peers.add(trusting.connect(wary.address())).root(Reflector.class);
        assertRefused(() -> untrusting.resultOf(method), "untrusted");
        assertRefused(untrusting::method, "untrusted");
    }
}
