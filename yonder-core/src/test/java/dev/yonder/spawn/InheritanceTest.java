package dev.yonder.spawn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Task;
import dev.yonder.api.Worker;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A worker starts with its parent's defaults and policy on copying. */
@SuppressWarnings("JavaUtilDate") // Date is what depends on the default time zone.
class InheritanceTest {
    private static final Task<List<Object>> DEFAULTS = () -> List.of(
            Locale.getDefault().toLanguageTag(),
            Locale.getDefault(Locale.Category.DISPLAY).toLanguageTag(),
            Locale.getDefault(Locale.Category.FORMAT).toLanguageTag(),
            TimeZone.getDefault().getOffset(0),
            String.format("%,.2f %tc %S", 1234.5, new Date(0), "i"));

    private final Locale base = Locale.getDefault();
    private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
    private final TimeZone zone = TimeZone.getDefault();

    static final class Bean {
        String name = "";
    }

    static final class Cents {
        final long amount;

        Cents(long amount) {
            this.amount = amount;
        }
    }

    record Pid() implements LongSupplier {
        @Override
        public long getAsLong() {
            return ProcessHandle.current().pid();
        }
    }

    static final class OwnAdapter implements Consumer<YonderBuilder> {
        @Override
        public void accept(YonderBuilder builder) {
            builder.adapt(Cents.class, long.class, cents -> cents.amount * 2, number -> new Cents(number / 2));
        }
    }

    @AfterEach
    void restoreDefaults() {
        Locale.setDefault(base);
        Locale.setDefault(Locale.Category.DISPLAY, display);
        Locale.setDefault(Locale.Category.FORMAT, format);
        TimeZone.setDefault(zone);
    }

    @Test
    void hasTheLocalesAndTimeZoneThatTheProgramHasSet() throws Exception {
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        Locale.setDefault(Locale.Category.DISPLAY, Locale.forLanguageTag("sr-Latn"));
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("th-TH-u-nu-thai"));
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
        try (Worker<?> worker = Yonder.worker().start()) {
            assertThat(worker.call(DEFAULTS)).isEqualTo(DEFAULTS.call());
        }
    }

    @Test
    void aZoneOfTheProgramsOwnKeepsItsOffset() throws Exception {
        TimeZone.setDefault(new SimpleTimeZone(-5_400_000, "ship"));
        try (Worker<?> worker = Yonder.worker().start()) {
            assertThat(worker.call(DEFAULTS).get(3)).isEqualTo(-5_400_000);
        }
    }

    @Test
    void whatIsChosenForTheChildComesFirst() throws Exception {
        Locale.setDefault(Locale.Category.FORMAT, Locale.FRANCE);
        try (Worker<?> worker = Yonder.worker()
                .jvmFlags("-Duser.language=de", "-Duser.country=AT")
                .environment("TZ", "Asia/Tokyo")
                .start()) {
            assertThat(worker.call(DEFAULTS)).startsWith("de-AT", "de-AT", "de-AT", 9 * 3_600_000);
        }
    }

    @Test
    void copiesWhatItsParentCopies() throws Exception {
        try (Worker<?> worker = Yonder.builder()
                .byValue(Bean.class)
                .allow(Pid.class)
                .adapt(Cents.class, long.class, cents -> cents.amount, Cents::new)
                .worker()
                .start()) {
            Bean bean = new Bean();
            bean.name = "sent";
            Bean renamed = worker.call(() -> {
                bean.name += " back";
                return bean;
            });
            assertThat(List.of(bean.name, renamed.name)).containsExactly("sent", "sent back");
            Cents price = new Cents(150);
            assertThat(worker.call(() -> new Cents(price.amount + 1)).amount).isEqualTo(151);
            assertThat(worker.<LongSupplier>call(Pid::new)).isInstanceOf(Pid.class);
        }
    }

    @Test
    void anAdapterThatCapturesNeedsSettingUpInTheWorker() throws Exception {
        int factor = Integer.parseInt("2");
        var workers = Yonder.builder()
                .adapt(Cents.class, long.class, cents -> cents.amount * factor, number -> new Cents(number / factor))
                .worker();
        try (Worker<?> without = workers.start();
                Worker<?> with = workers.options(OwnAdapter.class).start()) {
            assertThatThrownBy(() -> without.call(() -> new Cents(3)))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContainingAll("did not inherit the adapter for", "Cents", "options(...)");
            assertThat(with.call(() -> new Cents(3)).amount).isEqualTo(3);
        }
    }

    @Test
    void hasTheAssertionsAndPropertiesThatItsParentWasStartedWith() throws Exception {
        Task<List<Object>> seen = () -> List.of(
                Bean.class.desiredAssertionStatus(),
                Cents.class.desiredAssertionStatus(),
                System.getProperty("app.mode", "none"),
                System.getProperty("app.port", "none"),
                System.getProperty("com.sun.management.unused", "none"));
        try (Worker<?> parent = Yonder.worker()
                .jvmFlags("-ea", "-da:" + Cents.class.getName())
                .jvmFlags("-Dapp.mode=a=b \"c\"", "-Dapp.port=1", "-Dcom.sun.management.unused=1")
                .start()) {
            List<Object> inChild = parent.call(() -> {
                try (Worker<?> child = Yonder.worker().jvmFlags("-Dapp.port=2").start()) {
                    return child.call(seen);
                }
            });
            assertThat(inChild).containsExactly(true, false, "a=b \"c\"", "2", "none");
        }
    }
}
