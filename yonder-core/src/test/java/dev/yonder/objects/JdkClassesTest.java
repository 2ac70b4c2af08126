package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.api.ByValue;
import dev.yonder.api.RefusedException;
import dev.yonder.api.TypeRef;
import dev.yonder.objects.subclass.SubclassProxy;
import java.awt.geom.Path2D;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.Hashtable;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Stack;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's concrete classes as declared types, also where the JDK's own code is handed a proxy. */
@SuppressWarnings({"JdkObsolete", "JavaUtilDate", "NonApiType"}) // Those classes are the subject.
class JdkClassesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    public static class Shelf {
        private final PriorityQueue<String> heap = new PriorityQueue<>(Comparator.reverseOrder());

        public TreeMap<String, Integer> treeMap() {
            return new TreeMap<>(Comparator.reverseOrder());
        }

        public ConcurrentSkipListMap<String, Integer> skipListMap() {
            return new ConcurrentSkipListMap<>(Comparator.reverseOrder());
        }

        public ConcurrentHashMap<String, Integer> concurrentMap() {
            return new ConcurrentHashMap<>();
        }

        public Hashtable<String, Integer> hashtable() {
            return new Hashtable<>();
        }

        public TreeSet<String> treeSet() {
            return new TreeSet<>(Comparator.reverseOrder());
        }

        public ConcurrentSkipListSet<String> skipListSet() {
            return new ConcurrentSkipListSet<>();
        }

        public Vector<String> vector() {
            return new Vector<>();
        }

        public Stack<String> stack() {
            return new Stack<>();
        }

        public LinkedList<String> linkedList() {
            return new LinkedList<>();
        }

        public ArrayDeque<String> deque() {
            return new ArrayDeque<>();
        }

        public ConcurrentLinkedDeque<String> concurrentDeque() {
            return new ConcurrentLinkedDeque<>();
        }

        public CopyOnWriteArrayList<String> copyOnWrite() {
            return new CopyOnWriteArrayList<>();
        }

        public LinkedBlockingQueue<String> blockingQueue() {
            return new LinkedBlockingQueue<>(4);
        }

        public PriorityBlockingQueue<String> blockingHeap() {
            return new PriorityBlockingQueue<>();
        }

        public PriorityQueue<String> heap() {
            return heap;
        }

        public String poll() {
            return heap.poll();
        }

        public Properties inherit(Properties defaults) {
            return new Properties(defaults);
        }

        public Map<String, Integer> plainMap() {
            return treeMap();
        }

        public Object anything() {
            return new Properties();
        }

        public SimpleDateFormat dates() {
            return new SimpleDateFormat("d MMMM yyyy", Locale.FRANCE);
        }

        public NumberFormat numbers() {
            return new DecimalFormat("#,##0.0", DecimalFormatSymbols.getInstance(Locale.GERMANY));
        }

        public StringWriter report(PrintWriter log) {
            log.printf("%d%n", 7);
            return new StringWriter().append("report");
        }

        public void step(
                ShortBuffer shorts, IntBuffer ints, LongBuffer longs, FloatBuffer floats, DoubleBuffer doubles) {
            doubles.put(shorts.get() + ints.get() + longs.get() + floats.get(0));
            ints.put(9);
        }
    }

    @ByValue
    public static final class Kit {
        final BitSet bits = BitSet.valueOf(new long[] {5});
        final BitSet sameBits = bits;
        final StringBuilder text = new StringBuilder("a");
        final AtomicReference<List<String>> names = new AtomicReference<>(new ArrayList<>(List.of("b")));
        final EnumSet<DayOfWeek> days = EnumSet.of(DayOfWeek.MONDAY);
        final EnumMap<DayOfWeek, Long> hours = new EnumMap<>(Map.of(DayOfWeek.FRIDAY, 3L));
        final Calendar when = new GregorianCalendar(2024, Calendar.MAY, 1);
        final Stack<String> stack = new Stack<>();
        final ConcurrentMap<String, Long> sorted = new ConcurrentSkipListMap<>(Map.of("c", 1L));
        final BlockingQueue<String> queue = new ArrayBlockingQueue<>(2, false, List.of("d"));
        final Properties settings;

        Kit() {
            Properties defaults = new Properties();
            defaults.setProperty("colour", "red");
            settings = new Properties(defaults);
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // What is shared must stay so.
        public String toString() {
            return List.of(bits, bits == sameBits, text, names, days, hours, when.getTimeInMillis(), stack, sorted)
                    + " " + queue + queue.remainingCapacity() + settings + settings.getProperty("colour");
        }
    }

    @Test
    void fieldsOfTheseClassesAreCopiedWithTheirObject() {
        Kit original = new Kit();
        Kit copy = peers.proxy(new TypeRef<Supplier<Kit>>() {}, () -> original).get();
        assertThat(copy).hasToString(original.toString());
        assertThat(peers.serverEnd().statistics().exports()).as("only the root").isOne();
    }

    public interface Planner {
        EnumSet<DayOfWeek> days();
    }

    @Test
    void byValueMakesACopyInPlaceOfAMirror() {
        EnumSet<DayOfWeek> days = EnumSet.of(DayOfWeek.MONDAY);
        Planner planner = peers.proxy(Yonder.builder().byValue(EnumSet.class), Planner.class, () -> days);
        planner.days().clear();
        assertThat(planner.days()).isEqualTo(days).hasSize(1);
    }

    private void compare(Transcript.Script<Shelf> script) throws Exception {
        Transcript.<Shelf, Shelf>compare(Shelf::new, shelf -> peers.proxy(Shelf.class, shelf), shelf -> "", script);
    }

    @Test
    void maps() throws Exception {
        compare((shelf, seen) -> {
            for (Map<String, Integer> map :
                    List.of(shelf.treeMap(), shelf.skipListMap(), shelf.concurrentMap(), shelf.hashtable())) {
                map.putAll(Map.of("a", 1, "b", 2));
                seen.note(() -> map.merge("c", 3, Integer::sum));
                seen.note(() -> map.keySet().remove("a") + " " + map.keySet() + map.values() + map.entrySet());
                seen.note(() -> new TreeMap<>(map).equals(map) + " " + new Hashtable<>(map).equals(map));
                seen.note(() -> map.equals(new ConcurrentHashMap<>(map)) + " " + new ConcurrentSkipListMap<>(map));
            }
            TreeMap<String, Integer> sorted = shelf.treeMap();
            sorted.putAll(Map.of("a", 1, "b", 2, "c", 3));
            seen.note(() -> new TreeMap<>(sorted) + " " + new ConcurrentSkipListMap<>(sorted) + sorted.clone());
            seen.note(() -> sorted.headMap("a").keySet() + " " + new TreeSet<>(sorted.navigableKeySet()));
        });
    }

    @Test
    void collections() throws Exception {
        compare((shelf, seen) -> {
            for (Supplier<Collection<String>> maker : List.<Supplier<Collection<String>>>of(
                    shelf::treeSet,
                    shelf::skipListSet,
                    shelf::vector,
                    shelf::stack,
                    shelf::linkedList,
                    shelf::deque,
                    shelf::concurrentDeque,
                    shelf::copyOnWrite,
                    shelf::blockingQueue,
                    shelf::blockingHeap,
                    shelf::heap)) {
                Collection<String> items = maker.get();
                seen.note(() -> items.addAll(List.of("b", "d", "a", "c", "e")));
                seen.note(() -> items.removeIf("d"::equals) + " " + items);
                seen.note(() -> StreamSupport.stream(items.spliterator(), false).toList());
                seen.note(() -> new PriorityQueue<>(items) + " " + new Vector<>(items) + new TreeSet<>(items));
                seen.note(() -> new ArrayDeque<>(items) + " " + new CopyOnWriteArrayList<>(items));
            }
            seen.note(() -> shelf.poll() + shelf.heap().poll() + shelf.poll() + shelf.heap());
        });
    }

    @Test
    void propertiesKeepTheirDefaultsAtAnyDepth() throws Exception {
        compare((shelf, seen) -> {
            Properties base = new Properties();
            base.setProperty("colour", "red");
            base.put("size", 3);
            Properties middle = shelf.inherit(base);
            middle.setProperty("shape", "round");
            Properties top = new Properties(middle);
            base.setProperty("late", "yes");
            for (Properties properties : List.of(middle, top, shelf.inherit(top))) {
                seen.note(() -> new TreeSet<>(properties.stringPropertyNames()) + properties.getProperty("late"));
                seen.note(() -> new TreeSet<Object>(Collections.list(properties.propertyNames())));
            }
            StringWriter text = new StringWriter();
            middle.store(text, null);
            seen.note(() -> text.toString().lines().skip(1).toList());
        });
    }

    @Test
    void formatsAndWriters() throws Exception {
        compare((shelf, seen) -> {
            SimpleDateFormat dates = shelf.dates();
            dates.setTimeZone(TimeZone.getTimeZone("Asia/Tokyo"));
            ParsePosition position = new ParsePosition(3);
            seen.note(() -> dates.format(new Date(0)) + dates.format(86_400_000L));
            seen.note(() -> dates.parse("le 2 mars 2024.", position).getTime() + " " + position);
            seen.note(() -> dates.parse("never"));
            NumberFormat numbers = shelf.numbers();
            seen.note(() -> numbers.format(1234.56) + numbers.format(7) + numbers.format(new BigDecimal("0.25")));
            StringWriter log = new StringWriter();
            StringWriter report = shelf.report(new PrintWriter(log));
            report.getBuffer().setLength(3);
            seen.note(() -> log + " " + report);
        });
    }

    @Test
    void aProxyOfAFormatIsNotSaidToDifferFromALocalOne() {
        SimpleDateFormat proxy = peers.proxy(Shelf.class, new Shelf()).dates();
        assertThatThrownBy(() -> proxy.equals(new Shelf().dates())).isInstanceOf(RefusedException.class);
    }

    @Test
    void aKeySetViewIsRefusedWithTheWayRound() {
        ConcurrentHashMap<String, Integer> proxy =
                peers.proxy(Shelf.class, new Shelf()).concurrentMap();
        assertThatThrownBy(proxy::keySet).hasMessageContaining("((Map<K, V>) map).keySet()");
    }

    /** A method that a proxy left abstract would end in an {@code AbstractMethodError}. */
    @ParameterizedTest
    @ValueSource(classes = {EnumSet.class, Buffer.class, ZoneId.class, Path2D.class})
    void aClassWhoseAbstractMethodsAreHiddenHasNoProxy(Class<?> type) {
        assertThatThrownBy(() -> SubclassProxy.of(type)).isInstanceOf(RefusedException.class);
    }

    @Test
    void buffersOfEveryPrimitiveAreWrittenBack() throws Exception {
        compare((shelf, seen) -> {
            ByteBuffer bytes = ByteBuffer.allocateDirect(8).putInt(0, 2);
            IntBuffer ints = bytes.asIntBuffer();
            DoubleBuffer doubles = DoubleBuffer.allocate(3).position(1);
            ShortBuffer shorts = ShortBuffer.wrap(new short[] {1}).asReadOnlyBuffer();
            shelf.step(shorts, ints, LongBuffer.wrap(new long[] {3}), FloatBuffer.wrap(new float[] {0.5f}), doubles);
            seen.note(() -> bytes.getInt(4) + " " + ints.position() + shorts.position() + doubles.position());
            seen.note(doubles::array);
        });
    }

    @Test
    void aTrustedPeerGetsTheRealClass() {
        Shelf shelf =
                peers.proxy(Yonder.builder().trustPeers().token("a secret of this test"), Shelf.class, new Shelf());
        assertThat(shelf.plainMap()).isInstanceOf(TreeMap.class);
        assertThat(shelf.anything()).isInstanceOf(Properties.class);
    }
}
