package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.RefusedException;
import dev.yonder.api.RemoteObject;
import dev.yonder.api.TypeRef;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Point;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.GeneralPath;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.net.PasswordAuthentication;
import java.security.SecureRandom;
import java.sql.DriverPropertyInfo;
import java.text.DateFormatSymbols;
import java.text.DecimalFormat;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.time.DayOfWeek;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collections;
import java.util.Currency;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The JDK's classes that no proxy can extend. Each end has a real instance, and both must act as one. */
@SuppressWarnings({"JdkObsolete", "JavaUtilDate"}) // Those classes are the subject.
class MirrorsTest {
    @RegisterExtension
    final Peers peers = new Peers();

    /** Keeps an object, and changes and shows it on request. */
    public static class Keeper<T> {
        private final Sample<T> sample;
        private T kept;

        Keeper(Sample<T> sample) {
            this.sample = sample;
            this.kept = sample.make.get();
        }

        public T get() {
            return kept;
        }

        public boolean holds(T other) {
            return kept == other;
        }

        public void keep(T other) {
            kept = other;
        }

        public void change() {
            sample.change.accept(kept);
        }

        public void changeAndThrow(T other) {
            sample.change.accept(other);
            throw new IllegalStateException("changed");
        }

        public String show() {
            return String.valueOf(sample.show.apply(kept));
        }
    }

    record Sample<T>(TypeRef<Keeper<T>> type, Supplier<T> make, Consumer<T> change, Function<T, ?> show) {
        Sample(TypeRef<Keeper<T>> type, Supplier<T> make, Consumer<T> change) {
            this(type, make, change, Object::toString);
        }
    }

    private static final List<Sample<?>> SAMPLES = List.of(
            new Sample<>(
                    new TypeRef<Keeper<StringBuilder>>() {},
                    () -> new StringBuilder("ab\uD800"),
                    text -> text.reverse().append("é€").deleteCharAt(1)),
            new Sample<>(new TypeRef<Keeper<StringBuffer>>() {}, StringBuffer::new, text -> text.append(text.length())),
            new Sample<>(new TypeRef<Keeper<BitSet>>() {}, BitSet::new, bits -> bits.flip(bits.cardinality(), 100)),
            new Sample<>(new TypeRef<Keeper<AtomicBoolean>>() {}, AtomicBoolean::new, flag -> flag.set(!flag.get())),
            new Sample<>(new TypeRef<Keeper<AtomicInteger>>() {}, AtomicInteger::new, AtomicInteger::incrementAndGet),
            new Sample<>(
                    new TypeRef<Keeper<AtomicLong>>() {},
                    () -> new AtomicLong(Long.MAX_VALUE),
                    AtomicLong::incrementAndGet),
            new Sample<>(
                    new TypeRef<Keeper<AtomicReference<String>>>() {},
                    AtomicReference::new,
                    text -> text.updateAndGet(old -> old + "+")),
            new Sample<>(
                    new TypeRef<Keeper<AtomicIntegerArray>>() {},
                    () -> new AtomicIntegerArray(3),
                    array -> array.incrementAndGet(1)),
            new Sample<>(
                    new TypeRef<Keeper<AtomicLongArray>>() {},
                    () -> new AtomicLongArray(3),
                    array -> array.addAndGet(2, 7)),
            new Sample<>(
                    new TypeRef<Keeper<AtomicReferenceArray<Long>>>() {},
                    () -> new AtomicReferenceArray<>(new Long[] {1L, null, 2L}),
                    array -> array.set(0, array.getAndUpdate(2, old -> old * 3))),
            new Sample<>(
                    new TypeRef<Keeper<EnumSet<DayOfWeek>>>() {},
                    () -> EnumSet.noneOf(DayOfWeek.class),
                    days -> days.add(DayOfWeek.of(7 - days.size()))),
            new Sample<>(
                    new TypeRef<Keeper<EnumMap<DayOfWeek, List<Integer>>>>() {},
                    () -> new EnumMap<>(DayOfWeek.class),
                    days -> {
                        days.computeIfAbsent(DayOfWeek.MONDAY, day -> new ArrayList<>())
                                .add(days.size());
                        days.put(DayOfWeek.of(days.size() + 1), null);
                    }),
            new Sample<>(
                    new TypeRef<Keeper<Calendar>>() {},
                    () -> calendar("Europe/Paris"),
                    calendar -> calendar.add(Calendar.MONTH, 7),
                    calendar ->
                            calendar.getTimeInMillis() + " " + calendar.getFirstDayOfWeek() + calendar.getTimeZone()),
            new Sample<>(
                    new TypeRef<Keeper<ParsePosition>>() {},
                    () -> new ParsePosition(1),
                    at -> at.setIndex(at.getIndex() * 2)),
            new Sample<>(
                    new TypeRef<Keeper<FieldPosition>>() {},
                    () -> new FieldPosition(NumberFormat.Field.INTEGER),
                    at -> NumberFormat.getInstance(Locale.ROOT)
                            .format(Math.pow(10, at.getEndIndex()), new StringBuffer(), at)),
            new Sample<>(new TypeRef<Keeper<Point>>() {}, Point::new, point -> point.x += ++point.y),
            new Sample<>(
                    new TypeRef<Keeper<Rectangle2D>>() {},
                    Rectangle2D.Float::new,
                    box -> box.add(box.getMaxX() + 0.1, -1)),
            new Sample<>(
                    new TypeRef<Keeper<AffineTransform>>() {},
                    AffineTransform::new,
                    transform -> transform.rotate(1, 2, 3)),
            new Sample<>(
                    new TypeRef<Keeper<GeneralPath>>() {},
                    GeneralPath::new,
                    path -> path.append(new Ellipse2D.Float(path.getBounds().width, 0, 3, 4), false),
                    GeneralPath::getBounds2D),
            new Sample<>(new TypeRef<Keeper<Color>>() {}, () -> new Color(1, 2, 254, 7), color -> {}, Color::getRGB),
            new Sample<>(
                    new TypeRef<Keeper<Level>>() {},
                    () -> Level.FINE,
                    level -> {},
                    level -> level + " " + level.intValue()),
            new Sample<>(
                    new TypeRef<Keeper<QName>>() {},
                    () -> new QName("urn:a", "b", "c"),
                    name -> {},
                    name -> name + name.getPrefix()),
            new Sample<>(
                    new TypeRef<Keeper<BitSet>>() {},
                    () -> new BitSet(200),
                    bits -> bits.set(bits.size()),
                    bits -> bits + " " + bits.size()),
            new Sample<>(
                    new TypeRef<Keeper<DecimalFormat>>() {},
                    () -> (DecimalFormat) NumberFormat.getCurrencyInstance(Locale.US),
                    format -> {
                        format.setMinimumFractionDigits(format.getMinimumFractionDigits() + 1);
                        format.setNegativePrefix(format.getNegativePrefix() + "-");
                        format.setCurrency(Currency.getInstance("JPY"));
                    },
                    format -> format.format(new BigDecimal("-1234.5"))
                            + format.equals(NumberFormat.getCurrencyInstance(Locale.US))),
            new Sample<>(
                    new TypeRef<Keeper<DateFormatSymbols>>() {},
                    () -> new DateFormatSymbols(Locale.US),
                    symbols -> symbols.setEras(new String[] {symbols.getEras()[1], symbols.getEras()[0] + "."}),
                    symbols -> List.of(symbols.getEras())),
            new Sample<>(
                    new TypeRef<Keeper<DriverPropertyInfo>>() {},
                    () -> new DriverPropertyInfo("a", null),
                    info -> info.choices = new String[] {info.value += "b"},
                    info -> info.name + info.value + Arrays.toString(info.choices)),
            new Sample<>(
                    new TypeRef<Keeper<PasswordAuthentication>>() {},
                    () -> new PasswordAuthentication("ann", new char[] {'a'}),
                    login -> login.getPassword()[0]++,
                    login -> login.getUserName() + login.getPassword()[0]),
            new Sample<>(
                    new TypeRef<Keeper<SecureRandom>>() {},
                    SecureRandom::new,
                    random -> {},
                    random -> random + " " + random.getProvider()),
            new Sample<>(
                    new TypeRef<Keeper<Area>>() {},
                    Area::new,
                    area -> area.add(new Area(new Rectangle2D.Float(area.getBounds().width, 0, 3, 4))),
                    Area::getBounds2D),
            constant(
                    new TypeRef<Keeper<BasicStroke>>() {}, () -> new BasicStroke(0.1f, 1, 2, 3, new float[] {1, 2}, 4)),
            constant(new TypeRef<Keeper<Font>>() {}, () -> new Font(Font.SERIF, Font.BOLD, 1).deriveFont(9.5f)),
            constant(
                    new TypeRef<Keeper<FontRenderContext>>() {},
                    () -> new FontRenderContext(AffineTransform.getScaleInstance(2, 3), true, false)),
            image(BufferedImage.TYPE_INT_ARGB),
            image(BufferedImage.TYPE_3BYTE_BGR),
            image(BufferedImage.TYPE_USHORT_GRAY),
            image(BufferedImage.TYPE_BYTE_BINARY));

    private static <T> Sample<T> constant(TypeRef<Keeper<T>> type, Supplier<T> make) {
        return new Sample<>(type, make, unchanged -> {}, value -> value.equals(make.get()));
    }

    private static Sample<BufferedImage> image(int type) {
        return new Sample<>(
                new TypeRef<Keeper<BufferedImage>>() {},
                () -> new BufferedImage(3, 2, type),
                image -> image.setRGB(1, 1, ~image.getRGB(1, 1) | 0xff000000),
                image -> image.getType() + Arrays.toString(image.getRGB(0, 0, 3, 2, null, 0, 3)));
    }

    private static Calendar calendar(String zone) {
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.FRANCE);
        calendar.setTimeInMillis(1_706_700_000_123L); // 31 January 2024
        return calendar;
    }

    @Test
    void eachActsAsOneObjectWhicheverEndChangesIt() throws Exception {
        for (Sample<?> sample : SAMPLES) {
            compare(sample);
        }
    }

    private <T> void compare(Sample<T> sample) throws Exception {
        Transcript.<Keeper<T>, Keeper<T>>compare(
                () -> new Keeper<>(sample),
                keeper -> peers.proxy(sample.type, keeper),
                Keeper::show,
                (keeper, seen) -> {
                    T returned = keeper.get();
                    seen.note(() -> returned.getClass() + " " + sample.show.apply(returned));
                    sample.change.accept(returned);
                    seen.note(keeper::show);
                    keeper.change();
                    seen.note(() -> sample.show.apply(returned));
                    seen.note(() -> keeper.holds(returned) + " " + (keeper.get() == returned));

                    T own = sample.make.get();
                    seen.run(() -> keeper.changeAndThrow(own));
                    seen.note(() -> sample.show.apply(own));
                    keeper.keep(own);
                    sample.change.accept(own);
                    keeper.change();
                    seen.note(() -> sample.show.apply(own) + " " + (keeper.get() == own));
                });
    }

    public static class Workshop {
        private final AtomicInteger hits = new AtomicInteger();
        private final EnumMap<DayOfWeek, String> plan = new EnumMap<>(Map.of(DayOfWeek.MONDAY, "wash"));

        public AtomicInteger hits() {
            return hits;
        }

        public Map<DayOfWeek, String> plan() {
            return plan;
        }

        public Object anything() {
            return new BitSet();
        }

        public Appendable log() {
            return new StringBuilder("log");
        }

        public StringBuilder fresh(int number) {
            return new StringBuilder().append(number);
        }

        public void count(AtomicInteger counter, Runnable meanwhile) {
            counter.incrementAndGet();
            meanwhile.run();
        }

        /** The pause lets the timer come first in some calls. */
        public int draw(AtomicInteger counter, int pause) {
            int number = counter.incrementAndGet();
            LockSupport.parkNanos(pause * 1_000_000L);
            return number;
        }

        public void spin(AtomicBoolean started, AtomicBoolean stop) {
            started.set(true);
            Peers.eventually("the flag is set", stop::get);
        }

        public void move(Point[] points, Runnable progress) {
            for (Point point : points) {
                progress.run();
                points[points.length - 1 - point.y].x++;
            }
        }

        public void set(Calendar calendar, int field, int value) {
            calendar.set(field, value);
        }

        public void fill(AtomicReference<Object> box) {
            box.set(Thread.currentThread());
        }
    }

    @Test
    void aFlagThatAnotherThreadSetsReachesARunningCall() {
        Workshop workshop = peers.proxy(Workshop.class, new Workshop());
        AtomicBoolean started = new AtomicBoolean();
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<?> stopper = Peers.inThread(() -> {
            Peers.eventually("the call has started", started::get);
            return stop.getAndSet(true);
        });
        workshop.spin(started, stop);
        assertThat(stopper.join()).isEqualTo(false);
    }

    @Test
    void aCallbackSeesTheChangeSoFar() {
        AtomicInteger counter = new AtomicInteger();
        peers.proxy(Workshop.class, new Workshop()).count(counter, () -> counter.updateAndGet(seen -> seen * 10));
        assertThat(counter).hasValue(10);
    }

    @Test
    void changesAtBothEndsAreNeverLostInSilence() {
        Workshop served = new Workshop();
        Workshop workshop = peers.proxy(Workshop.class, served);
        int refusals = 0;
        // The timer may carry the first change across before the second is made, and then both count.
        for (int round = 0; round < 5; round++) {
            AtomicInteger hits = workshop.hits();
            int before = served.hits.getAndIncrement();
            hits.incrementAndGet();
            try {
                workshop.fresh(0);
                assertThat(served.hits).hasValue(before + 2);
            } catch (RefusedException e) {
                assertThat(e).hasMessageContainingAll("AtomicInteger", "at the same time");
                refusals++;
            }
        }
        assertThat(refusals).isPositive();
    }

    @Test
    void everyArgumentIsWrittenBackHoweverManyThereAre() {
        Point[] points = IntStream.range(0, 300).mapToObj(y -> new Point(0, y)).toArray(Point[]::new);
        peers.proxy(Workshop.class, new Workshop()).move(points, () -> {});
        assertThat(points).allMatch(point -> point.x == 1);
    }

    @Test
    void oneThatWasNotUsedForLongIsUpToDateWhenItCrosses() {
        Workshop served = new Workshop();
        Workshop workshop = peers.proxy(Workshop.class, served);
        AtomicInteger hits = workshop.hits();
        List<StringBuilder> others =
                IntStream.range(0, 300).mapToObj(workshop::fresh).toList();
        hits.set(5);
        workshop.count(hits, () -> {});
        assertThat(hits).hasValue(6);
        assertThat(served.hits).hasValue(6);
        assertThat(others.get(299)).hasToString("299");
    }

    @Test
    void theOwnerLetsGoOnceTheMirrorIsCollected() {
        Workshop workshop = peers.proxy(Workshop.class, new Workshop());
        Stream.of(1, 2, 3).forEach(workshop::fresh);
        Peers.afterCollection(
                "only the root is held", () -> peers.serverEnd().statistics().exports() == 1);
        assertThat(workshop.fresh(4)).hasToString("4");
    }

    @Test
    void aChangeToAMirrorThatIsThenCollectedIsNotLost() {
        Workshop served = new Workshop();
        Workshop workshop = peers.proxy(Workshop.class, served);
        for (int round = 0; round < 5; round++) {
            workshop.hits().incrementAndGet();
            System.gc();
        }
        assertThat(workshop.hits()).hasValue(5);
        assertThat(served.hits).hasValue(5);
    }

    @Test
    void callsThatShareACounterGetDifferentNumbersOrFail() {
        AtomicInteger counter = new AtomicInteger();
        List<Integer> numbers = Collections.synchronizedList(new ArrayList<>());
        List<CompletableFuture<Boolean>> callers = Stream.generate(() -> peers.proxy(Workshop.class, new Workshop()))
                .limit(2)
                .map(workshop -> Peers.inThread(() -> {
                    for (int i = 0; i < 6; i++) {
                        try {
                            numbers.add(workshop.draw(counter, i * 12));
                        } catch (RefusedException e) {
                            assertThat(e).hasMessageContaining("at the same time");
                        }
                    }
                    return true;
                }))
                .toList();
        callers.forEach(CompletableFuture::join);
        assertThat(numbers).isNotEmpty().doesNotHaveDuplicates();
    }

    @Test
    void aSubimageIsRefused() {
        Supplier<BufferedImage> parts = peers.proxy(
                new TypeRef<Supplier<BufferedImage>>() {},
                () -> new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB).getSubimage(0, 0, 1, 1));
        assertThatThrownBy(parts::get).isInstanceOf(RefusedException.class).hasMessageContaining("subimage");
    }

    @Test
    void aCalendarKeepsADayThatIsNotYetInItsMonth() throws Exception {
        Transcript.<Workshop, Workshop>compare(
                Workshop::new, workshop -> peers.proxy(Workshop.class, workshop), workshop -> "", (workshop, seen) -> {
                    Calendar calendar = calendar("Asia/Tokyo");
                    calendar.set(Calendar.MONTH, Calendar.FEBRUARY);
                    workshop.set(calendar, Calendar.DAY_OF_MONTH, 1);
                    seen.note(calendar::getTimeInMillis);
                    calendar.setLenient(false);
                    workshop.set(calendar, Calendar.DAY_OF_MONTH, 31);
                    seen.note(() -> catchThrowable(calendar::getTimeInMillis).getClass());
                    calendar.clear();
                    workshop.set(calendar, Calendar.YEAR, 1999);
                    seen.note(() -> calendar.isSet(Calendar.MONTH) + " " + calendar.getTimeInMillis());
                });
    }

    @Test
    void aFormatterCrossesUnlessOnlyABuilderCanMakeIt() {
        List<DateTimeFormatter> formatters = new ArrayList<>();
        Supplier<DateTimeFormatter> last =
                peers.proxy(new TypeRef<Supplier<DateTimeFormatter>>() {}, () -> formatters.get(formatters.size() - 1));
        ZonedDateTime time = ZonedDateTime.parse("2031-07-08T21:10:11.123+09:00[Asia/Tokyo]");
        for (DateTimeFormatter formatter : List.of(
                DateTimeFormatter.RFC_1123_DATE_TIME,
                DateTimeFormatter.ISO_LOCAL_DATE.withZone(ZoneOffset.UTC),
                DateTimeFormatter.ofLocalizedDate(FormatStyle.LONG).withLocale(Locale.FRANCE),
                DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm[:ss.SSS]XXX"),
                DateTimeFormatter.ofPattern("EEE, d MMMM yy 'at' h a", Locale.GERMANY))) {
            formatters.add(formatter);
            assertThat(last.get().format(time)).isEqualTo(formatter.format(time));
        }
        formatters.add(new DateTimeFormatterBuilder()
                .appendText(ChronoField.AMPM_OF_DAY, Map.of(0L, "early", 1L, "late"))
                .toFormatter());
        assertThatThrownBy(last::get).isInstanceOf(RefusedException.class);
    }

    @Test
    void contentThatCannotCrossFailsTheCall() {
        Workshop workshop = peers.proxy(Workshop.class, new Workshop());
        assertThatThrownBy(() -> workshop.fill(new AtomicReference<>()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContainingAll("AtomicReference", "Thread never crosses");
    }

    @Test
    void aTrustedPeerGetsTheRealClassBehindAnyType() {
        Workshop served = new Workshop();
        Workshop workshop =
                peers.proxy(Yonder.builder().trustPeers().token("a secret of this test"), Workshop.class, served);
        assertThat(workshop.anything()).isEqualTo(new BitSet());
        assertThat((StringBuilder) workshop.log()).hasToString("log");
        assertThat(served.plan.equals(workshop.plan())).isTrue();
        assertThat(new EnumMap<>(workshop.plan())).isEqualTo(served.plan);
        workshop.plan().clear();
        assertThat(workshop.plan()).isInstanceOf(EnumMap.class);
    }

    @Test
    void anyOtherPeerGetsNoMoreThanIsDeclared() {
        Workshop workshop = peers.proxy(Workshop.class, new Workshop());
        assertThat(workshop.log()).isNotInstanceOf(StringBuilder.class);
        assertThat(workshop.plan()).isNotInstanceOf(EnumMap.class);
        assertThat(workshop.anything()).isInstanceOf(RemoteObject.class);
    }

    @Test
    void theDynamicApiKeepsAReference() {
        Workshop served = new Workshop();
        RemoteObject hits = (RemoteObject)
                Yonder.dynamic(peers.proxy(Workshop.class, served)).call("hits");
        assertThat(hits.call("addAndGet", 3)).isEqualTo(3);
        assertThat(served.hits).hasValue(3);
    }
}
