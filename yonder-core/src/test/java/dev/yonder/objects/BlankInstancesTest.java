package dev.yonder.objects;

import static dev.yonder.AgentJvm.worker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import dev.yonder.AgentJvm;
import dev.yonder.WithAgent;
import dev.yonder.Yonder;
import dev.yonder.api.Connection;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Server;
import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** Under the agent a proxy is an instance of the real class, and ordinary code cannot tell. */
@WithAgent
class BlankInstancesTest {
    private static final String LOOPBACK = "tcp://127.0.0.1:0";

    public static final class Hit {
        public int doc;
        public float score;
        public long time;
        public String title;
        public Hit next;
        public byte[] bytes = {1, 2, 3};
        public Hit[][] grid = new Hit[2][2];

        public Hit(int doc, float score) {
            this.doc = doc;
            this.score = score;
        }

        public String describe() {
            return doc + " " + score + " " + time + " " + title + " " + bytes[0];
        }

        public long pid() {
            return ProcessHandle.current().pid();
        }
    }

    public static class Money implements Cloneable, Serializable {
        private static final long serialVersionUID = 1;

        private long amount;
        private final String currency;

        public Money(long amount, String currency) {
            this.amount = amount;
            this.currency = currency;
        }

        public Money(Money other) {
            this(other.amount, other.currency);
        }

        public final Money plus(Money other) {
            return new Money(amount + other.checked(), currency);
        }

        static LongSupplier watch(Money money) {
            return () -> money.amount;
        }

        void spend(long part) {
            amount -= part;
        }

        private long checked() {
            return amount;
        }

        @Override
        public Money clone() throws CloneNotSupportedException {
            return (Money) super.clone();
        }

        @Override
        @SuppressWarnings("EqualsGetClass") // as an IDE writes it
        public boolean equals(Object o) {
            if (this == o) return true;
            if (o == null || getClass() != o.getClass()) return false;
            Money money = (Money) o;
            return amount == money.amount && Objects.equals(currency, money.currency);
        }

        @Override
        public int hashCode() {
            return Objects.hash(amount, currency);
        }
    }

    public static class User {
        private String name = "ann";
        private int age = 30;
        private List<Money> accounts = new ArrayList<>(List.of(new Money(5, "EUR")));

        @Override
        public String toString() {
            return name + age + accounts.size();
        }
    }

    public static final class Squares extends AbstractList<Integer> {
        private int size = 3;

        public void grow() {
            size++;
            modCount++;
        }

        @Override
        public Integer get(int index) {
            return index * index;
        }

        @Override
        public int size() {
            return size;
        }
    }

    public static final class Names extends ArrayList<String> {
        private static final long serialVersionUID = 1;
    }

    public abstract static class Shape {
        public int sides = 4;

        public final int corners() {
            return sides;
        }

        protected abstract int area();

        static Shape square() {
            return new Shape() {
                @Override
                protected int area() {
                    return sides * sides;
                }

                @Override
                public String toString() {
                    return "square";
                }
            };
        }
    }

    public static final class Gauge {
        private static final AtomicIntegerFieldUpdater<Gauge> UPDATER =
                AtomicIntegerFieldUpdater.newUpdater(Gauge.class, "level");

        private volatile int level = 7;

        public int raise() {
            return UPDATER.incrementAndGet(this);
        }
    }

    public static final class Mailbox {
        private String letter;

        public synchronized String take() throws InterruptedException {
            while (letter == null) {
                wait();
            }
            return letter;
        }

        public synchronized void put(String text) {
            letter = text;
            notifyAll();
        }
    }

    public static final class Account {
        public int visits;
        private String owner = "ann";
        private int secret = 5;

        public String owner() {
            return owner;
        }

        static String ownerOf(Account account) {
            return account.owner;
        }

        void reset() {
            secret = 0;
        }
    }

    public static final class Handle implements Cloneable {
        public volatile boolean isOpen = true;

        static Object copyOf(Handle handle) throws CloneNotSupportedException {
            return handle.clone();
        }

        @Override
        @SuppressWarnings({"deprecation", "removal", "Finalize"})
        protected void finalize() {
            isOpen = false;
        }
    }

    public interface Bank {
        String ownerOf(Account account);
    }

    public static final class Label {
        public String padded(int width) {
            return " ".repeat(width);
        }
    }

    @Test
    void aClassThatIsRewrittenKeepsTheNamesOfItsParameters() throws Exception {
        assertThat(AgentJvm.worker().call(Label::new).padded(2)).isEqualTo("  ");
        assertThat(Label.class.getMethod("padded", int.class).getParameters()[0].getName())
                .isEqualTo("width");
    }

    @Test
    void theDeathOfAProxyDoesNotFinalizeItsOriginal() throws Exception {
        Handle handle = new Handle();

        worker().call(() -> {
            handle.finalize();
            return null;
        });
        assertThat(handle.isOpen).isTrue();
    }

    @Test
    void theJdksCloneIsRefused() throws Exception {
        Handle handle = worker().call(Handle::new);

        assertThatThrownBy(() -> Handle.copyOf(handle)).hasMessageContaining("Object.clone cannot reach them");
        assertThat(Handle.copyOf(new Handle())).isInstanceOf(Handle.class);
    }

    @Test
    void aClientCannotPoseAsAFinalClassUnlessThatIsAllowed() {
        try (Server strict = Yonder.serve(LOOPBACK, Bank.class, Account::owner);
                Server lenient = Yonder.builder().allow(Account.class).serve(LOOPBACK, Bank.class, Account::owner);
                Connection toStrict = Yonder.connect(strict.address());
                Connection toLenient = Yonder.connect(lenient.address())) {
            assertThatThrownBy(() -> toStrict.root(Bank.class).ownerOf(new Account()))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining(".allow(dev.yonder.objects.BlankInstancesTest.Account.class)");
            assertThat(toLenient.root(Bank.class).ownerOf(new Account())).isEqualTo("ann");
        }
    }

    public static final class Meter {
        public int reading = 7;
    }

    static final class MeterReader {
        private MeterReader() {}

        static int read(Meter meter) {
            return meter.reading;
        }
    }

    @Test
    void aClassThatLoadsAtTheEndOfTheStackNeverReadsEmptyFields() throws Exception {
        loadAsDeepAsPossible(BlankInstancesTest.class.getName().concat("$MeterReader"));

        try {
            assertThat(MeterReader.read(worker().call(Meter::new))).isEqualTo(7);
        } catch (RefusedException e) {
            assertThat(e).hasMessageContaining("while the stack or the heap was full");
        }
    }

    @SuppressWarnings("InfiniteRecursion") // It ends with the stack.
    private static void loadAsDeepAsPossible(String name) throws ClassNotFoundException {
        try {
            loadAsDeepAsPossible(name);
        } catch (StackOverflowError e) {
            Class.forName(name, false, BlankInstancesTest.class.getClassLoader());
        }
    }

    @Test
    void aFinalClassHasItsMethodsAndFields() throws Exception {
        Hit hit = worker().call(() -> new Hit(7, 0.5f));

        assertThat(Yonder.isProxy(hit)).isTrue();
        assertThat(hit.getClass()).isEqualTo(Hit.class);
        assertThat(hit.pid()).isEqualTo(worker().pid());
        assertThat(hit.score).isEqualTo(0.5f);
        hit.doc++;
        hit.time = 1L << 40;
        hit.title = "first";
        assertThat(hit.describe()).isEqualTo("8 0.5 1099511627776 first 1");
        assertThat(new Hit(0, 0).pid()).isEqualTo(ProcessHandle.current().pid());
    }

    @Test
    void aWriteToAFieldsArrayReachesTheOriginal() throws Exception {
        Hit hit = worker().call(() -> new Hit(7, 0.5f));
        Hit local = new Hit(0, 0);

        hit.bytes[0] = (byte) hit.doc;
        assertThat(hit.describe()).endsWith(" 7");
        hit.bytes[2]++;
        assertThat(hit.bytes).containsExactly(7, 2, 4);
        hit.grid[1][0] = hit;
        assertThat(worker().call(() -> hit.grid[1][0].doc)).isEqualTo(7);
        worker().call(() -> local.bytes[1] = 9);
        assertThat(local.bytes).containsExactly(1, 9, 3);

        byte[] replaced = hit.bytes;
        hit.bytes = new byte[3];
        replaced[0] = 1;
        assertThatThrownBy(hit::describe).hasMessageContaining("holds another one by now");
        assertThat(hit.bytes).containsExactly(0, 0, 0);
    }

    @Test
    void aSynchronizedMethodThatWaitsLetsOthersIn() throws Exception {
        Mailbox original = new Mailbox();
        try (Server server =
                        Yonder.builder().dispatcher(Dispatcher.threaded()).serve(LOOPBACK, Mailbox.class, original);
                Connection connection = Yonder.connect(server.address())) {
            Mailbox mailbox = connection.root(Mailbox.class);
            FutureTask<String> taken = new FutureTask<>(mailbox::take);
            Thread taker = new Thread(taken);
            taker.start();
            while (taker.getState() != Thread.State.WAITING && !taken.isDone()) {
                Thread.onSpinWait();
            }
            mailbox.put("hello");
            assertThat(taken.get()).isEqualTo("hello");
        }
    }

    @Test
    void aStrangerReachesOnlyWhatIsPublic() {
        Account original = new Account();
        try (Server server = Yonder.serve(LOOPBACK, Account.class, original);
                Connection connection = Yonder.connect(server.address())) {
            Account account = connection.root(Account.class);

            account.visits++;
            assertThat(original.visits).isOne();
            assertThat(Account.ownerOf(account)).isEqualTo("ann");
            assertThatThrownBy(() -> System.out.println(account.secret)).hasMessageContaining("trustPeers()");
            assertThatThrownBy(() -> account.secret = 1).hasMessageContaining("trustPeers()");
            assertThatThrownBy(account::reset).hasMessageContaining("trustPeers()");
            assertThat(original.secret).isEqualTo(5);
        }
    }

    @Test
    void aDroppedProxyIsReleased() throws Exception {
        Hit holder = worker().call(() -> new Hit(0, 0));
        holder.next = new Hit(1, 1);
        WeakReference<Hit> lent = new WeakReference<>(holder.next);
        holder.next = null;

        while (!lent.refersTo(null)) {
            worker().call(() -> {
                System.gc();
                return null;
            });
            System.gc();
        }
        assertThat(holder.next).isNull();
    }

    @Test
    void anObjectHasOneProxyHoweverItIsDeclared() throws Exception {
        Hit hit = worker().call(() -> new Hit(1, 1));
        Hit local = new Hit(2, 2);
        hit.next = hit;

        assertThat(hit.next).isSameAs(hit);
        assertThat(worker().<Object>call(() -> hit)).isSameAs(hit);
        hit.next = local;
        assertThat(hit.next).isSameAs(local);
        assertThat(worker().call(() -> ++hit.next.doc)).isEqualTo(3);
        assertThat(local.doc).isEqualTo(3);
    }

    @Test
    void theCodeOfItsOwnClassCanUseIt() throws Exception {
        Money remote = worker().call(() -> new Money(5, "EUR"));
        Money local = new Money(5, "EUR");

        assertThat(local.equals(remote)).isTrue();
        assertThat(remote.equals(local)).isTrue();
        assertThat(remote.hashCode()).isEqualTo(local.hashCode());
        assertThat(local.plus(remote)).isEqualTo(new Money(10, "EUR"));
        assertThat(remote.plus(local)).isEqualTo(new Money(10, "EUR"));
        Money clone = remote.clone();
        LongSupplier amount = Money.watch(remote);
        remote.spend(2);
        assertThat(amount.getAsLong()).isEqualTo(3);
        assertThat(new Money(remote)).isEqualTo(new Money(3, "EUR"));
        assertThat(clone).isEqualTo(local);
    }

    @Test
    void gsonWritesItAsAResultAndAsAnArgument() throws Exception {
        User local = new User();
        String expected = new Gson().toJson(local);

        assertThat(new Gson().toJson(worker().call(User::new))).isEqualTo(expected);
        assertThat(worker().call(() -> new Gson().toJson(local))).isEqualTo(expected);
    }

    @Test
    void reflectionReachesTheOriginal() throws Throwable {
        MethodHandle getter = MethodHandles.lookup().findGetter(Hit.class, "doc", int.class);
        MethodHandle setter = MethodHandles.lookup().unreflectSetter(Hit.class.getField("title"));
        Field time = Hit.class.getField("time");
        Hit hit = worker().call(() -> new Hit(7, 0.5f));

        time.setInt(hit, 9);
        setter.invoke(hit, "set");
        assertThat(hit.describe()).isEqualTo("7 0.5 9 set 1");
        assertThat(time.getDouble(hit)).isEqualTo(9.0);
        assertThat((int) getter.invokeExact(hit)).isEqualTo(7);
        assertThat((int) getter.invokeExact(new Hit(3, 0))).isEqualTo(3);
        assertThatThrownBy(() -> time.getInt(hit)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> time.set(hit, "text")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void whatCannotReachTheOriginalIsRefused() throws Exception {
        VarHandle level = MethodHandles.privateLookupIn(Gauge.class, MethodHandles.lookup())
                .findVarHandle(Gauge.class, "level", int.class);
        Gauge gauge = worker().call(Gauge::new);
        Money money = worker().call(() -> new Money(5, "EUR"));

        assertThat(gauge.raise()).isEqualTo(8);
        assertThat((int) level.getVolatile(new Gauge())).isEqualTo(7);
        assertThatThrownBy(() -> level.setVolatile(gauge, 1))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("a VarHandle cannot reach them");
        assertThatThrownBy(() -> Gauge.UPDATER.get(gauge)).hasMessageContaining("an atomic field updater");
        assertThatThrownBy(() -> new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(List.of(money)))
                .hasMessageContaining("Java serialization");
        assertThat(gauge.level).isEqualTo(8);
    }

    @Test
    void methodsInheritedFromTheJdkRunOnTheOriginal() throws Exception {
        Squares squares = worker().call(Squares::new);
        Names names = worker().call(Names::new);

        assertThat(squares).containsExactly(0, 1, 4);
        Iterator<Integer> iterator = squares.iterator();
        squares.grow();
        assertThatThrownBy(iterator::next).isInstanceOf(ConcurrentModificationException.class);
        names.add("a");
        assertThat(worker().call(() -> names.get(0))).isEqualTo("a");
        assertThat(new ArrayList<>(names)).containsExactly("a");
        assertThat(List.of("a").equals(names)).isTrue();
    }

    @Test
    void aClassThatCannotBePresentedGetsASubclassWithTheSameReach() throws Exception {
        Shape shape = worker().call(Shape::square);

        shape.sides++;
        assertThat(shape.corners()).isEqualTo(5);
        assertThat(shape.area()).isEqualTo(25);
        assertThat(shape).hasToString("square");
    }
}
