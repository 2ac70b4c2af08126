package dev.yonder.objects.subclass;

import static dev.yonder.objects.subclass.SubclassProxies.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which code can get hold of a shell. Every class here has a field that could not be carried. */
class AuditTest {
    public static class Ordinary implements Cloneable {
        private int count;
        int untouchedByNeighbours;
        protected long alsoUntouched;

        public synchronized IntSupplier lambda() {
            return () -> count++ + untouchedByNeighbours + (int) alsoUntouched;
        }

        public Runnable anonymous() {
            return new Runnable() {
                @Override
                public void run() {
                    bump(Ordinary.this);
                }
            };
        }

        private static void bump(Ordinary self) {
            self.count++;
        }

        public class Inner {
            public int peek() {
                return count;
            }
        }

        private static class Helper {
            private final Ordinary owner;

            Helper(Ordinary owner) {
                this.owner = Objects.requireNonNull(owner);
            }
        }

        public int viaHelper() {
            return new Helper(this).owner.count;
        }

        public static class Builder {
            private final Ordinary product = new Ordinary();

            public Ordinary build(int count) {
                product.count = count;
                return product;
            }
        }

        @Override
        public Ordinary clone() throws CloneNotSupportedException {
            Ordinary copy = (Ordinary) super.clone();
            copy.count = 0;
            return copy;
        }
    }

    static class Guarded {
        private int count;

        public boolean same(Object other) {
            if (other == null || getClass() != other.getClass()) {
                return false;
            }
            Guarded that = (Guarded) other;
            return count++ == that.count;
        }

        public boolean sameByEquals(Guarded other) {
            return other.getClass().equals(getClass()) && count == other.count;
        }

        public static int exactly(Guarded other) {
            return other.getClass() == Guarded.class ? other.count : -1;
        }
    }

    static class Parent {
        int count;
    }

    static class Child extends Parent {
        public int compare(Child other) {
            return count - other.count;
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Ordinary.class, Guarded.class, Parent.class})
    void acceptsCodeThatCannotMeetAShell(Class<?> type) {
        assertThat(SubclassProxy.of(type, List.of()).carried()).isEmpty();
    }

    static class Account {
        private long balance;

        public void transfer(Account other, long amount) {
            other.balance = amount;
        }

        public long balance() {
            return balance;
        }
    }

    @Test
    void refusesAWriteToAnotherInstance() {
        assertRefused(Account.class, "Account.transfer(", "writes the field AuditTest$Account.balance");
    }

    static class FinalMethod {
        private int count;

        public final int next() {
            return advance();
        }

        private int advance() {
            return count++;
        }
    }

    @Test
    void namesTheFinalMethodThatLeadsToAField() {
        assertRefused(FinalMethod.class, "final method AuditTest$FinalMethod.next()", "advance()");
    }

    static class CapturedByFinal {
        private int count;

        public final IntSupplier counter() {
            return new IntSupplier() {
                @Override
                public int getAsInt() {
                    return count++;
                }
            };
        }
    }

    static class LambdaParameter {
        private int count;
        public static final ToIntFunction<LambdaParameter> NEXT = it -> it.count++;
    }

    static class Linked {
        private int count;
        private Linked next;

        public void link(Linked next) {
            this.next = next;
        }

        public void touchAll() {
            for (Linked node = this; node != null; node = node.next) {
                node.count++;
            }
        }
    }

    static class InCollection {
        private int count;
        private final List<InCollection> children = new ArrayList<>();

        public int first() {
            return children.get(0).count++;
        }
    }

    static class InArray {
        private int count;

        public static int first(InArray[][] all) {
            return all[0][0].count++;
        }
    }

    static class InCatch {
        private int count;

        public void run(InCatch other, Runnable task) {
            InCatch current = this;
            try {
                current = other;
                task.run();
                current = this;
            } catch (RuntimeException e) {
                current.count++;
            }
        }
    }

    static class WrongBranch {
        private int count;

        public int of(WrongBranch other) {
            return other.getClass() == getClass() ? 0 : other.count++;
        }
    }

    static class StaleGuard {
        private int count;

        public int of(StaleGuard checked, StaleGuard unchecked) {
            Class<?> type = checked.getClass();
            checked = unchecked;
            return type == StaleGuard.class ? checked.count++ : 0;
        }
    }

    static class ForeignOuter {
        private int count;

        public class Inner {
            public int next() {
                return count++;
            }
        }

        public static Inner of(ForeignOuter other) {
            return other.new Inner();
        }
    }

    static class Counting {
        private int count;

        public int next() {
            return count++;
        }
    }

    static class SuperCall extends Counting {
        public final int skip() {
            return super.next();
        }
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                CapturedByFinal.class,
                LambdaParameter.class,
                Linked.class,
                InCollection.class,
                InArray.class,
                InCatch.class,
                WrongBranch.class,
                StaleGuard.class,
                ForeignOuter.class,
                SuperCall.class,
                Child.class
            })
    void followsAShellToAField(Class<?> type) {
        assertRefused(type, ".count directly");
    }

    static class Shared {
        int count;
    }

    static class Inheritable {
        protected int count;
    }

    static class FinalInPackage {
        private int count;

        final int next() {
            return count++;
        }
    }

    @Test
    void looksAtTheOtherClassesOfThePackage() {
        assertRefused(Shared.class, "Neighbour.read(", "Shared.count");
        assertRefused(Inheritable.class, "Neighbour.read(", "Inheritable.count");
        assertRefused(FinalInPackage.class, "Neighbour.read(", "FinalInPackage.next()");
    }

    static class Updated {
        private static final AtomicIntegerFieldUpdater<Updated> COUNT =
                AtomicIntegerFieldUpdater.newUpdater(Updated.class, "count");
        volatile int count;

        public final int next() {
            return COUNT.incrementAndGet(this);
        }
    }

    static class Native {
        public final native int next();
    }

    static class SelfNaming {
        public final String name() {
            return getClass().getName();
        }
    }

    static class Global {
        private static int total;

        public final int next() {
            return total++;
        }
    }

    static class Copied implements Cloneable {
        public final Object copy() throws CloneNotSupportedException {
            return super.clone();
        }
    }

    @Test
    void refusesFinalMethodsThatGoWrongWithoutNamingAField() {
        assertRefused(Updated.class, "Updated.next()", "AtomicIntegerFieldUpdater");
        assertRefused(Native.class, "Native.next()", "is native");
        assertRefused(SelfNaming.class, "SelfNaming.name()", "getClass()");
        assertRefused(Global.class, "Global.next()", "static field total");
        assertRefused(Copied.class, "Copied.copy()", "would clone the proxy");
    }
}
