package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.TypeRef;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A proxy of a class has empty fields, and no code may get to read a zero from them. */
class ClassProxiesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    static class Money {
        private final long amount;

        Money(long amount) {
            this.amount = amount;
        }

        public long amount() {
            return amount;
        }

        public Money plus(Money other) {
            return new Money(amount + other.amount);
        }
    }

    static class Purse {
        private long coins = 7;

        public long plus(Purse other) {
            return coins++ + other.coins;
        }
    }

    static class Meter {
        private int reading = 7;

        public int tick() {
            return reading++;
        }

        int reading() {
            return reading;
        }
    }

    static class Odometer {
        private int miles = 7;

        public void drive() {
            miles++;
        }

        public final int miles() {
            return miles;
        }
    }

    static class Label {
        public final String text;

        Label(String text) {
            this.text = text;
        }
    }

    static class Dial {
        public int level = 7;
    }

    static class Panel {
        public Dial dial() {
            return new Dial();
        }

        public Label label() {
            return new Label("on");
        }
    }

    static class Tag {
        private final String id;

        Tag(String id) {
            this.id = id;
        }

        public String id() {
            return id;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Tag tag && id.equals(tag.id);
        }

        @Override
        public int hashCode() {
            return id.hashCode();
        }
    }

    @SuppressWarnings("EqualsGetClass") // As an IDE writes it.
    static class Sku {
        private final String id = "a";

        @Override
        public boolean equals(Object other) {
            return other != null && getClass() == other.getClass() && id.equals(((Sku) other).id);
        }

        @Override
        public int hashCode() {
            return id.hashCode();
        }
    }

    @Test
    void aProxyAndALocalInstanceAreEqualBothWays() {
        Tag remote = peers.proxy(Tag.class, new Tag("a"));
        assertThat(new Tag("a").equals(remote)).isTrue();
        assertThat(remote.equals(new Tag("a"))).isTrue();
        assertThat(remote.equals(new Tag("b"))).isFalse();
        assertThat(peers.clientEnd().statistics().exports()).isZero();
    }

    @Test
    void aRemoteSetFindsALocalInstance() {
        Set<Tag> tags = peers.proxy(new TypeRef<Set<Tag>>() {}, new HashSet<>(Set.of(new Tag("a"))));
        assertThat(tags.contains(new Tag("a"))).isTrue();
        assertThat(tags.remove(new Tag("a"))).isTrue();
        assertThat(tags.size()).isZero();
    }

    @Test
    void anEqualsThatComparesClassesIsRefused() {
        assertRefused(() -> peers.proxy(Sku.class, new Sku()), "Sku.equals(Object)", "getClass()", "-javaagent:");
    }

    @Test
    void aFinalValueThatTheClassReadsDirectlyIsCarried() {
        Money remote = peers.proxy(Money.class, new Money(7));
        assertThat(new Money(5).plus(remote).amount()).isEqualTo(12);
        assertThat(remote.plus(new Money(5)).amount()).isEqualTo(12);
    }

    @Test
    void aChangingFieldThatTheClassReadsDirectlyIsRefused() {
        assertRefused(() -> peers.proxy(Purse.class, new Purse()), "coins", "-javaagent:");
    }

    @Test
    void aPackagePrivateMethodThrows() {
        Meter meter = peers.proxy(Meter.class, new Meter());
        assertThat(meter.tick()).isEqualTo(7);
        assertRefused(meter::reading, "reading");
    }

    @Test
    void aFinalMethodThatReadsAFieldIsRefused() {
        assertRefused(() -> peers.proxy(Odometer.class, new Odometer()), "miles");
    }

    @Test
    void aPublicFieldIsCarriedIfFinalAndOtherwiseFailsThatCallAlone() {
        Panel panel = peers.proxy(Panel.class, new Panel());
        assertRefused(panel::dial, "Panel.dial", "level");
        assertThat(panel.label().text).isEqualTo("on");
        assertThat(((RemoteObject) Yonder.dynamic(panel).call("dial")).get("level"))
                .isEqualTo(7);
    }
}
