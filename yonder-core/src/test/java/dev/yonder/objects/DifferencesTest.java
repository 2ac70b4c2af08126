package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TypeRef;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.commons.math3.geometry.euclidean.threed.RotationOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each kind of difference that the differential test has found, in its smallest form. */
class DifferencesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    @SuppressWarnings("unchecked") // The supplier gives what it was given.
    private <T> T fromTrustedPeer(T object) {
        YonderBuilder trusting = Yonder.builder().trustPeers().token("a secret of this test");
        return (T) peers.proxy(trusting, Supplier.class, () -> object).get();
    }

    @Test
    void aMapOfFuturesGivesNullForAMissingKey() {
        Map<String, CompletableFuture<String>> served =
                new HashMap<>(Map.of("a", CompletableFuture.completedFuture("b")));
        Map<String, CompletableFuture<String>> proxy =
                peers.proxy(new TypeRef<Map<String, CompletableFuture<String>>>() {}, served);
        assertThat(proxy.get("none")).isNull();
        assertThat(proxy.get("a").join()).isEqualTo("b");
    }

    /** The library tells these apart with {@code ==}, and computed other angles for a proxy. */
    @Test
    void aConstantThatHoldsValuesKeepsItsIdentity() {
        assertThat(fromTrustedPeer(RotationOrder.XZX)).isSameAs(RotationOrder.XZX);
    }

    public static class Part {}

    @Test
    void anArrayKeepsItsClassWhereObjectIsDeclared() {
        assertThat(this.<Object>fromTrustedPeer(new Part[] {new Part()})).isExactlyInstanceOf(Part[].class);
    }

    @Test
    void theSmallestSetsAndMapsAllowAChangeThatChangesNothing() {
        List<Object> copies = fromTrustedPeer(List.of(Collections.singleton("a"), Collections.emptyMap()));
        assertThat(((Collection<?>) copies.get(0)).remove("b")).isFalse();
        assertThat(((Map<?, ?>) copies.get(1)).remove("b")).isNull();
    }

    @Test
    @SuppressWarnings({"unchecked", "UndefinedEquals"}) // Both are multimaps of lists.
    void aProxyCanEqualALocalObjectOfAnUnrelatedClass() {
        Multimap<String, String> remote = Multimaps.unmodifiableMultimap(ArrayListMultimap.create());
        Multimap<String, String> local = LinkedListMultimap.create();
        assertThat(fromTrustedPeer(remote).equals(local)).isTrue();
        assertThatThrownBy(() -> peers.proxy(Multimap.class, remote).equals(local))
                .isInstanceOf(RefusedException.class);
    }

    @FunctionalInterface
    public interface Loader {
        String load(String key);

        default String loadAll() {
            throw new UnsupportedOperationException();
        }

        default String reload(String key) {
            return load(key) + " again";
        }
    }

    public static class BulkLoader implements Loader {
        @Override
        public String load(String key) {
            return key;
        }

        @Override
        public String loadAll() {
            return "all";
        }
    }

    public interface Loaders {
        Loader get();
    }

    /** Caffeine asks in this way whether it may call a loader's {@code loadAll}. */
    private static List<String> useAsCaffeineDoes(Loader loader) throws NoSuchMethodException {
        boolean loadsAll = !loader.getClass().getMethod("loadAll").isDefault();
        boolean reloads = !loader.getClass().getMethod("reload", String.class).isDefault();
        return List.of(loadsAll ? loader.loadAll() : loader.load("a"), loader.reload("b"), "" + reloads);
    }

    @Test
    void aCallbackOverridesOnlyTheDefaultMethodsThatItsOriginalDoes() throws NoSuchMethodException {
        YonderBuilder trusting = Yonder.builder().trustPeers().token("a secret of this test");
        for (Loader loader : List.<Loader>of(key -> key + "?", new BulkLoader())) {
            for (YonderBuilder builder : List.of(Yonder.builder(), trusting)) {
                Loader proxy = peers.proxy(builder, Loaders.class, () -> loader).get();
                assertThat(useAsCaffeineDoes(proxy)).isEqualTo(useAsCaffeineDoes(loader));
            }
        }
    }

    @Test
    void aCalendarThatHasComputedItsTimeArrivesSo() {
        for (int year : new int[] {-5, 0, 1, 12, 2024}) {
            for (int month : new int[] {0, 7, 11}) {
                GregorianCalendar local = new GregorianCalendar(year, month, month == 11 ? 31 : 2);
                long time = local.getTimeInMillis();
                GregorianCalendar arrived = fromTrustedPeer((GregorianCalendar) local.clone());
                assertThat(arrived.getWeeksInWeekYear()).isEqualTo(local.getWeeksInWeekYear());
                assertThat(arrived.getTimeInMillis()).isEqualTo(time);
                assertThat(arrived.get(Calendar.ERA)).isEqualTo(local.get(Calendar.ERA));
            }
        }
    }

    /** Its {@code equals} is neither reflexive nor symmetric. */
    public static class Rank {
        private int level;

        public Rank raise() {
            level++;
            return this;
        }

        public int level() {
            return level;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Rank rank && level() > rank.level();
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    @Test
    @SuppressWarnings("SelfEquals") // That is the case to test.
    void anEqualsThatBreaksItsContractRunsAsWritten() {
        Rank proxy = fromTrustedPeer(new Rank().raise());
        assertThat(proxy.equals(proxy)).isFalse();
        assertThat(proxy.equals(new Rank())).isTrue();
        assertThat(proxy.equals(new Rank().raise().raise())).isFalse();
    }

    private static String outcome(Runnable call) {
        try {
            call.run();
            return "returns";
        } catch (RuntimeException e) {
            return e.getClass().getName();
        }
    }

    @Test
    void aConstantListThrowsWhatItsOriginalDoes() {
        List<List<?>> originals = new ArrayList<>(List.of(Collections.emptyList(), Collections.singletonList("a")));
        for (int size = 0; size < 4; size++) {
            List<String> repeated = Collections.nCopies(size, "a");
            originals.addAll(
                    List.of(repeated, List.copyOf(repeated), repeated.stream().toList()));
        }
        originals.add(Collections.nCopies(40, new Point(1, 2)));
        List<Consumer<List<?>>> calls = List.of(
                List::clear,
                list -> list.remove("absent"),
                list -> list.sort(null),
                list -> list.iterator().remove(),
                list -> list.listIterator(7),
                list -> list.set(7, null),
                list -> list.removeIf(item -> false));
        List<List<?>> copies = fromTrustedPeer(List.copyOf(originals));
        assertThat(copies).isEqualTo(originals);
        for (int i = 0; i < originals.size(); i++) {
            List<?> original = originals.get(i);
            List<?> copy = copies.get(i);
            for (Consumer<List<?>> call : calls) {
                assertThat(outcome(() -> call.accept(copy))).isEqualTo(outcome(() -> call.accept(original)));
            }
        }
    }

    public record Point(int x, int y) {}

    public interface Shelf {
        Object anything();

        Runnable runnable();

        AutoCloseable closeable();

        IntSupplier ints();

        LongSupplier longs();

        DoubleSupplier doubles();

        BooleanSupplier booleans();
    }

    /** Each type that comes into use has the proxies that are declared as {@code Object} bound again. */
    @Test
    void aTypeCountsOnceAgainstTheLimitOnDescriptions() throws ReflectiveOperationException {
        InvocationHandler maker = (self, method, arguments) -> method.getReturnType() == Object.class
                ? new ArrayList<>(List.of("a"))
                : implement(method.getReturnType(), (part, unused, none) -> null);
        Shelf shelf =
                peers.proxy(Yonder.builder().maxDescriptionBytes(100_000), Shelf.class, implement(Shelf.class, maker));
        for (Method method : Shelf.class.getMethods()) {
            assertThat(shelf.anything()).isEqualTo(List.of("a"));
            method.invoke(shelf);
        }
    }

    private static <T> T implement(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Shelf.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
