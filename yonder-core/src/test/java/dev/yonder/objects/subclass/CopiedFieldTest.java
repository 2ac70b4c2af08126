package dev.yonder.objects.subclass;

import static dev.yonder.objects.subclass.SubclassProxies.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.RefusedException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A field that other code reads is carried, if a peer may see it and it cannot change; else the class is refused. */
class CopiedFieldTest {
    static class Money {
        private final long amount;
        private final String note;

        Money(long amount) {
            this.amount = amount;
            this.note = "worth " + amount;
        }

        public long amount() {
            return amount;
        }

        public String note() {
            return note;
        }

        public Money plus(Money other) {
            return new Money(amount + other.amount);
        }
    }

    @Test
    void carriesAFinalFieldWithAGetterAndNoOther() throws Exception {
        assertThat(new Money(5).plus(around(Money.class, new Money(7))).amount())
                .isEqualTo(12);
        assertThat(SubclassProxy.of(Money.class, List.of()).carried())
                .containsExactly(Money.class.getDeclaredField("amount"));
    }

    @Test
    void demandsAValueForEachCarriedField() {
        assertThatThrownBy(() -> handledBy(Money.class, delegatingTo(new Money(1))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("amount");
    }

    static class SecretMoney {
        private final long amount = System.nanoTime();

        public long roughly() {
            return amount / 100;
        }

        public long plus(SecretMoney other) {
            return amount + other.amount;
        }
    }

    static class MutableMoney {
        private long amount;

        public long amount() {
            return amount;
        }

        public void add(MutableMoney other) {
            amount += other.amount;
        }
    }

    static class Samples {
        private final int[] values = {1};

        public int[] values() {
            return values;
        }

        public static int first(Samples samples) {
            return samples.values[0];
        }
    }

    @Test
    void refusesAFieldThatIsSecretOrCanChange() {
        assertRefused(SecretMoney.class, "SecretMoney.plus(", "SecretMoney.amount", "no public method simply returns");
        assertRefused(MutableMoney.class, "MutableMoney.add(", "MutableMoney.amount", "not final");
        assertRefused(Samples.class, "Samples.first(", "Samples.values", "int[] is neither");
    }

    static class Label {
        public final Instant created = Instant.now();
        public final List<String> tags = List.of("new");
    }

    static class Counter {
        public int count;
    }

    @Test
    void carriesPublicFinalFieldsAndRefusesOtherPublicOnes() throws Exception {
        Label original = new Label();
        Label shell = around(Label.class, original);

        assertThat(shell.created).isEqualTo(original.created);
        assertThat(shell.tags).containsExactly("new");
        assertThat(SubclassProxy.of(Label.class, List.of()).carried()).isNotEmpty();
        assertRefused(Counter.class, "public field", "Counter.count", "not final");
    }

    static class Named {
        private final String name = String.valueOf(42);
        private int size = 3;

        public final String name() {
            return name;
        }

        public int size() {
            return size;
        }

        public final boolean isEmpty() {
            return size() == 0;
        }

        int rawSize() {
            return size++;
        }
    }

    @Test
    void finalMethodsSeeCarriedFieldsAndCallOverridableOnes() throws Exception {
        Named shell = around(Named.class, new Named());

        assertThat(shell.name()).isEqualTo("42");
        assertThat(shell.isEmpty()).isFalse();
    }

    @Test
    void aPackagePrivateGetterThrows() throws Exception {
        assertThatThrownBy(around(Named.class, new Named())::rawSize)
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("Named.rawSize()");
    }
}
