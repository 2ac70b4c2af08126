package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.Dispatcher;
import dev.yonder.api.TypeRef;
import dev.yonder.objects.stranger.Strangers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TypeSystemTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface User {
        String name();
    }

    interface Repository<T, K extends Comparable<K>> {
        K save(T entity);

        Optional<T> find(K key);

        Map<K, List<T>> grouped();

        default String kind() {
            return "any";
        }
    }

    abstract static class InMemory<E> implements Repository<E, Long> {
        final List<E> saved = new ArrayList<>();

        @Override
        public Optional<E> find(Long key) {
            return saved.stream().skip(key).findFirst();
        }

        @Override
        public Map<Long, List<E>> grouped() {
            return Map.of(0L, saved);
        }
    }

    static class Users extends InMemory<User> {
        @Override
        public Long save(User user) {
            saved.add(user);
            return saved.size() - 1L;
        }

        @Override
        public String kind() {
            return "users";
        }
    }

    @Test
    void genericsAreResolvedThroughTheHierarchyAndItsBridges() {
        Users served = new Users();
        served.save(() -> "Ada");
        List<Repository<User, Long>> proxies = List.of(
                peers.proxy(Users.class, served), peers.proxy(new TypeRef<Repository<User, Long>>() {}, served));
        for (Repository<User, Long> users : proxies) {
            Long key = users.save(() -> "Bo");
            assertThat(served.find(key).orElseThrow().name()).isEqualTo("Bo");
            assertThat(users.find(0L).orElseThrow().name()).isEqualTo("Ada");
            assertThat(users.grouped().get(0L).get(0).name()).isEqualTo("Ada");
            assertThat(users.kind()).isEqualTo("users");
        }
    }

    sealed interface Expression {}

    record Constant(long value) implements Expression {}

    record Sum(Expression left, Expression right) implements Expression {}

    enum Unknown implements Expression {
        X
    }

    static class Printer {
        public String print(long x) {
            return "long";
        }

        public String print(Long x) {
            return "Long";
        }

        public String print(Object x) {
            return "Object";
        }

        public String print(String format, int... more) {
            return format + Arrays.toString(more);
        }

        public Expression twice(Expression x) {
            return new Sum(x, x);
        }

        public Object hold(Object x) {
            return x;
        }
    }

    @Test
    void aTypedCallRunsTheOverloadThatWasCompiled() {
        Printer printer = peers.proxy(Printer.class, new Printer());
        assertThat(List.of(
                        printer.print(1),
                        printer.print(Long.valueOf(1)),
                        printer.print((Object) 1L),
                        printer.print("a"),
                        printer.print("a", 1, 2)))
                .containsExactly("long", "Long", "Object", "Object", "a[1, 2]");
    }

    @Test
    void theRecordsOfASealedInterfaceAreValues() {
        Expression sum = new Sum(new Constant(1), Unknown.X);
        assertThat(peers.proxy(Printer.class, new Printer()).twice(sum)).isEqualTo(new Sum(sum, sum));
    }

    @Test
    void aRecordThatNoSignatureNamesMustBeAllowed() {
        Object badge = new Strangers.Badge(1);
        assertRefused(
                () -> peers.proxy(Printer.class, new Printer()).hold(badge), "Badge is not a known type", "allow(");
        assertThat(peers.proxy(Yonder.builder().allow(Strangers.Badge.class), Printer.class, new Printer())
                        .hold(badge))
                .isEqualTo(badge);
    }

    @Test
    void aRawRootGivesNoStandInForARecordThatItsCallerWouldCast() {
        List<?> badges = peers.proxy(List.class, new ArrayList<>(List.of(new Strangers.Badge(1))));
        assertRefused(() -> badges.get(0), "Badge is not a known type", "allow(");
    }

    @Test
    void whatDependsOnTheCallingThreadIsRefusedOnPooledThreads() {
        var pooled = Yonder.builder().dispatcher(Dispatcher.pooled());
        assertRefused(() -> peers.proxy(pooled, Lock.class, new ReentrantLock()), "ReentrantLock", "StampedLock");
        assertRefused(
                peers.proxy(pooled, ReadWriteLock.class, new ReentrantReadWriteLock())::readLock, "ReadLock", "thread");
        assertRefused(() -> peers.proxy(pooled, ThreadLocal.class, new ThreadLocal<>()), "depends on the thread");
        Lock unowned = peers.proxy(pooled, Lock.class, new StampedLock().asWriteLock());
        assertThat(List.of(unowned.tryLock(), unowned.tryLock())).containsExactly(true, false);
    }

    @Test
    void theJdksInternalClassesAreServedThroughTheirInterfaces() {
        List<String> list = peers.connect(peers.serve(Collections.synchronizedList(new ArrayList<>())))
                .root(new TypeRef<List<String>>() {});
        list.addAll(List.of("b", "a"));
        list.sort(Comparator.naturalOrder());
        assertThat(list.stream().toList()).containsExactly("a", "b");
        assertThat(peers.proxy(new TypeRef<Comparator<String>>() {}, String.CASE_INSENSITIVE_ORDER)
                        .reversed()
                        .compare("a", "B"))
                .isPositive();
    }
}
