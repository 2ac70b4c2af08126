package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.Server;
import dev.yonder.api.TypeRef;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes that are records in all but name are copied, and their look-alikes are not. */
class ImmutablesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    public static final class Money {
        public static final Money ZERO = new Money(0, "EUR");

        private final long cents;
        private final String currency;

        public Money(long cents, String currency) {
            if (cents < 0) {
                throw new IllegalArgumentException("negative");
            }
            this.currency = Objects.requireNonNull(currency, "currency");
            this.cents = cents;
        }

        public long getCents() {
            return cents;
        }

        public String getCurrency() {
            return currency;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Money money && cents == money.cents && currency.equals(money.currency);
        }

        @Override
        public int hashCode() {
            return Long.hashCode(cents);
        }
    }

    /** Supplies {@code equals}, so that each class below shows only what sets it apart. */
    public abstract static class Keyed {
        public abstract Object key();

        @Override
        public boolean equals(Object other) {
            return other instanceof Keyed keyed && key().equals(keyed.key());
        }

        @Override
        public int hashCode() {
            return key().hashCode();
        }
    }

    public static final class Order extends Keyed {
        private final List<String> notes;
        private final Money total;

        public Order(List<String> notes, Money total) {
            this.notes = notes;
            this.total = total;
        }

        public List<String> getNotes() {
            return notes;
        }

        public Money getTotal() {
            return total;
        }

        @Override
        public Object key() {
            return total;
        }
    }

    public static class Login extends Keyed {
        private final String password;

        public Login(String password) {
            this.password = password;
        }

        @Override
        public Object key() {
            return password.length();
        }
    }

    public static class Kelvin extends Keyed {
        private final double degrees;

        public Kelvin(double celsius) {
            this.degrees = celsius + 273;
        }

        public double getDegrees() {
            return degrees;
        }

        @Override
        public Object key() {
            return getDegrees();
        }
    }

    public static class Basket extends Keyed {
        private final List<String> items;

        public Basket(List<String> items) {
            this.items = new ArrayList<>(items);
        }

        public List<String> getItems() {
            return items;
        }

        @Override
        public Object key() {
            return getItems();
        }
    }

    public static class Grid extends Keyed {
        private final int[] cells;

        public Grid(int[] cells) {
            this.cells = cells;
        }

        public int[] getCells() {
            return cells;
        }

        public void clear() {
            Arrays.fill(cells, 0);
        }

        @Override
        public Object key() {
            return "grid";
        }
    }

    public static final class Packet extends Keyed {
        private final byte[] bytes;

        public Packet(byte[] bytes) {
            this.bytes = bytes;
        }

        public byte[] getBytes() {
            return bytes;
        }

        @Override
        public Object key() {
            return "packet";
        }
    }

    public static final class Pair extends Keyed {
        public final Keyed left;
        public final Keyed right;

        public Pair(Keyed left, Keyed right) {
            this.left = left;
            this.right = right;
        }

        @Override
        public Object key() {
            return "pair";
        }
    }

    public interface State {}

    public static final class Loading implements State {
        public static final Loading INSTANCE = new Loading();

        private Loading() {}

        @Override
        public String toString() {
            return "Loading";
        }
    }

    public static final class Counting implements IntSupplier {
        public static final Counting INSTANCE = new Counting();
        private static int count;

        @Override
        public int getAsInt() {
            return ++count;
        }
    }

    public static final class Stopwatch implements IntSupplier {
        public static final Stopwatch INSTANCE = new Stopwatch();

        @Override
        public int getAsInt() {
            return (int) System.nanoTime();
        }
    }

    public enum Registry implements IntSupplier {
        INSTANCE;

        @SuppressWarnings("ImmutableEnumChecker") // A singleton service, as people write them.
        private int count;

        @Override
        public int getAsInt() {
            return ++count;
        }
    }

    public record Account(String id, List<String> log) implements State {}

    public record Disk(String name) implements State {
        @Override
        public String toString() {
            return System.getProperty(name);
        }
    }

    public enum Side implements State {
        HERE {
            @Override
            public String toString() {
                return String.valueOf(Counting.INSTANCE.getAsInt());
            }
        }
    }

    public static final Level HIGH = new Level("high");

    public static class Level implements State {
        private static final Map<String, Level> BY_NAME = new HashMap<>();

        @SuppressWarnings("FieldCanBeFinal") // As in classes from before enums.
        private String name;

        Level(String name) {
            this.name = name;
            BY_NAME.put(name, this);
        }

        Object readResolve() {
            return BY_NAME.get(name);
        }

        public String getName() {
            return name;
        }
    }

    public static class Maybe extends Keyed {
        private static final String MISSING = String.valueOf(new char[0]);
        private final String text = MISSING;

        @Override
        @SuppressWarnings("ReferenceEquality") // A sentinel.
        public Object key() {
            return text != MISSING;
        }
    }

    public static class Priced extends Keyed {
        private static final Map<String, Integer> PRICES = new HashMap<>();
        private final String item = String.valueOf(1);

        @Override
        public Object key() {
            return PRICES.getOrDefault(item, 0);
        }
    }

    public static class Tally extends Keyed {
        private final Map<String, int[]> hits = new HashMap<>();

        public Map<String, int[]> getHits() {
            return hits;
        }

        @Override
        public Object key() {
            return hits.computeIfAbsent("x", first -> new int[1])[0]++;
        }
    }

    public static class Hashed extends Keyed {
        private final int hash = Objects.hash(Thread.State.NEW, "key");

        public int hash() {
            return hash;
        }

        @Override
        public Object key() {
            return hash();
        }
    }

    public interface Shop {
        default List<State> states() {
            return List.of(new Account("ann", new ArrayList<>()), new Disk("user.name"), Side.HERE, HIGH);
        }

        default List<Keyed> lookAlikes() {
            return List.of(new Maybe(), new Priced(), new Tally(), new Hashed());
        }

        default Money price(Money base) {
            return base;
        }

        default Order order(Order order) {
            return order;
        }

        default Login login() {
            return new Login("secret");
        }

        default Kelvin temperature() {
            return new Kelvin(20);
        }

        default Keyed keyed(String name) {
            return switch (name) {
                case "basket" -> new Basket(List.of("bolt"));
                case "grid" -> new Grid(new int[] {1});
                case "packet" -> new Packet(new byte[] {1, 2});
                default -> new Order(new ArrayList<>(), Money.ZERO);
            };
        }

        default Keyed doubled(int times) {
            Keyed half = times == 0 ? keyed("packet") : doubled(times - 1);
            return new Pair(half, half);
        }

        default State state() {
            return Loading.INSTANCE;
        }

        default List<IntSupplier> services() {
            return List.of(Counting.INSTANCE, Stopwatch.INSTANCE, Registry.INSTANCE);
        }

        default List<Money> prices(int count) {
            return IntStream.range(0, count).mapToObj(i -> new Money(i, "EUR")).toList();
        }
    }

    private Shop shop(boolean trusted) {
        YonderBuilder options = Yonder.builder().token("sixteen characters");
        return peers.proxy(trusted ? options.trustPeers() : options, Shop.class, new Shop() {});
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPlainValueIsCopiedAndCostsNoReference(boolean trusted) {
        Shop shop = shop(trusted);
        int exports = peers.serverEnd().statistics().exports();
        Money price = shop.price(new Money(5, "EUR"));
        assertThat(Yonder.isProxy(price)).isFalse();
        assertThat(price).isEqualTo(new Money(5, "EUR"));
        assertThat(Yonder.snapshot(price)).isSameAs(price);
        assertThat(shop.prices(1000)).hasSize(1000).endsWith(new Money(999, "EUR"));
        assertThat(peers.serverEnd().statistics().exports()).isEqualTo(exports);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCopyMixesValuesAndReferences(boolean trusted) {
        List<String> notes = new ArrayList<>();
        Order order = shop(trusted).order(new Order(notes, new Money(3, "USD")));
        assertThat(order.getNotes()).isSameAs(notes);
        assertThat(order.getTotal()).isEqualTo(new Money(3, "USD"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aConstantKeepsItsIdentity(boolean trusted) {
        Shop shop = shop(trusted);
        assertThat(shop.state()).isSameAs(Loading.INSTANCE);
        assertThat(shop.price(Money.ZERO)).isSameAs(Money.ZERO);
        assertThat(((Order) shop.keyed("order")).getTotal()).isSameAs(Money.ZERO);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSingletonThatIsAServiceStaysWhereItIs(boolean trusted) {
        assertThat(shop(trusted).services()).hasSize(3).allMatch(Yonder::isProxy);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anArrayIsCopiedOnlyIfTheClassCannotChangeIt(boolean trusted) {
        Shop shop = shop(trusted);
        assertThat(Yonder.isProxy(shop.keyed("grid"))).isTrue();
        assertThat(((Packet) shop.keyed("packet")).getBytes()).containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void privateFieldsGoOnlyToATrustedPeer(boolean trusted) {
        Login login = shop(trusted).login();
        assertThat(Yonder.isProxy(login)).isEqualTo(!trusted);
        assertThat(login.key()).isEqualTo(6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aConstructorThatChangesItsArgumentsIsNotRunTwice(boolean trusted) {
        Shop shop = shop(trusted);
        assertThat(shop.temperature().getDegrees()).isEqualTo(293);
        Keyed basket = shop.keyed("basket");
        assertThat(Yonder.isProxy(trusted ? ((Basket) basket).getItems() : basket))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecordOrEnumThatIsAServiceStaysWhereItIs(boolean trusted) {
        List<State> states = shop(trusted).states();
        assertThat(Yonder.isProxy(states.get(0))).as("one with a live part").isEqualTo(!trusted);
        assertThat(states.subList(1, 3)).allMatch(Yonder::isProxy);
        assertThat(states.get(3)).isSameAs(HIGH);
    }

    @Test
    void aClassWhoseCopyWouldBehaveDifferentlyIsNotCopied() {
        assertThat(shop(true).lookAlikes()).hasSize(4).allMatch(Yonder::isProxy);
    }

    @Test
    void sharedPartsAreSentOnce() {
        Pair pair = (Pair) shop(false).doubled(50);
        assertThat(pair.left).isSameAs(pair.right).isInstanceOf(Pair.class);
    }

    @Test
    void anUntrustedPeerCannotGetPastTheConstructor() throws Exception {
        Money forged = new Money(1, "EUR");
        Field cents = Money.class.getDeclaredField("cents");
        cents.setAccessible(true);
        cents.set(forged, -1L);
        Shop shop = shop(false);
        assertRefused(() -> shop.price(forged), "argument 1", "negative");
    }

    @Test
    void theDynamicApiKeepsTheReferenceAndCanPassACopy() {
        RemoteObject shop = Yonder.dynamic(shop(false));
        RemoteObject price = (RemoteObject) shop.call("price", new Money(5, "EUR"));
        assertThat(price.call("getCents")).isEqualTo(5L);
        assertThat(((RemoteObject) shop.call("order", new Order(List.of(), Money.ZERO))).call("getNotes"))
                .isEqualTo(List.of());
    }

    @Test
    void anArrayInACopyThatThePeerSkipsLeavesItsNumberFree() {
        Server server = peers.add(Yonder.builder()
                .token("sixteen characters")
                .serve(
                        Peers.ANY_PORT,
                        new TypeRef<Function<Object, List<byte[]>>>() {},
                        any -> List.of(new byte[] {1}, new byte[] {2})));
        Function<Object, List<byte[]>> keeper = peers.add(Yonder.builder()
                        .token("sixteen characters")
                        .trustPeers()
                        .connect(server.address()))
                .root(new TypeRef<Function<Object, List<byte[]>>>() {});
        assertThat(keeper.apply(new Unheard(new byte[] {9}))).containsExactly(new byte[] {1}, new byte[] {2});
    }

    private static final class Unheard {
        private final byte[] bytes;

        Unheard(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public boolean equals(Object other) {
            return other != null && Arrays.equals(bytes, ((Unheard) other).bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }
    }
}
