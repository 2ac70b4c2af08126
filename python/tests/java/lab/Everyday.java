package lab;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Signatures as libraries write them, for Python's everyday values. */
@SuppressWarnings({"JavaUtilDate", "NonApiType", "ArrayRecordComponent"}) // Libraries do.
public final class Everyday {
    public record Point(float x, float y) {}

    public record Route(String name, List<Point> points, double[] weights) {}

    public record Exact(double x, double y) {}

    private List<String> kept = List.of();

    public String literal(float value) {
        return Float.toString(value);
    }

    public String fetch(Supplier<Float> source) {
        return source.get().toString();
    }

    public void twice(float[][] rows) {
        rows[0][0] *= 2;
    }

    public String precision(float value) {
        return "float";
    }

    public String precision(Number value) {
        return "Number";
    }

    public String precision(float[] values) {
        return "float[]";
    }

    public String precision(double[] values) {
        return "double[]";
    }

    public String precision(float one, float other) {
        return "float, float";
    }

    public String precision(float one, double other) {
        return "float, double";
    }

    public String nested(List<Float> values) {
        return "List<Float>";
    }

    public String nested(double[] values) {
        return "double[]";
    }

    public String place(Point point) {
        return "Point";
    }

    public String place(Exact point) {
        return "Exact";
    }

    public String route(Route route) {
        route.weights[0] = 1;
        return route.name + route.points;
    }

    public String when(Date time) {
        return "Date " + time.getTime();
    }

    public String when(Calendar time) {
        return "Calendar";
    }

    public String where(Path path) {
        return "Path";
    }

    public String where(File file) {
        return "File";
    }

    public String row(Iterable<?> cells) {
        return "Iterable";
    }

    public String row(Object... cells) {
        return "Object...";
    }

    public String collect(Set<Long> items) {
        return "Set";
    }

    public String collect(ArrayList<Long> items) {
        return "ArrayList";
    }

    public String calendar(Calendar time) {
        return time.getTimeZone().getID() + " " + time.get(Calendar.HOUR_OF_DAY);
    }

    public String zoned(ZonedDateTime time) {
        return time.toString();
    }

    public String instants(Instant[] times) {
        return Arrays.toString(times);
    }

    public void postpone(Date time) {
        time.setTime(1);
    }

    public String days(EnumSet<DayOfWeek> days) {
        days.add(DayOfWeek.SUNDAY);
        return days.toString();
    }

    public void sortPoints(List<Point> points) {
        points.sort(Comparator.comparing(Point::x));
    }

    public void sortNumbers(List<Double> numbers) {
        Collections.sort(numbers);
    }

    public void sortWords(String[] words, String first) {
        Arrays.sort(words);
        words[0] = first;
    }

    public void firstOfEach(List<double[]> rows) {
        rows.forEach(row -> row[0] = 9);
    }

    public void grow(Collection<Double> numbers) {
        numbers.add(1.5);
    }

    public void growAndThrow(ArrayList<String> words, Runnable meanwhile) {
        words.add("new");
        meanwhile.run();
        throw new IllegalStateException("grown");
    }

    public void group(Map<String, List<Long>> groups) {
        groups.remove("old");
        groups.get("kept").add(2L);
        groups.put("new", List.of(3L));
    }

    public void count(HashMap<String, Integer> counts) {
        counts.replaceAll((key, count) -> count + 1);
    }

    public String first(TreeMap<String, Integer> counts) {
        return counts.firstKey();
    }

    public void addToBoth(List<Long> one, Set<Long> other) {
        one.add(1L);
        other.add(2L);
    }

    public void keep(List<String> words) {
        kept = words;
    }

    public List<String> kept() {
        return kept;
    }

    public void addToKept() {
        kept.add("late");
    }

    public void visit(Map<String, List<Long>> groups, Consumer<Map<String, List<Long>>> visitor) {
        visitor.accept(groups);
    }

    public void tell(Consumer<String> listener) {
        listener.accept("told");
    }

    public long copy(InputStream from, OutputStream to) throws IOException {
        try (from;
                to) {
            return from.transferTo(to);
        }
    }

    public long copy(Reader from, Writer to) throws IOException {
        long count = 0;
        for (int next = from.read(); next >= 0; next = from.read(), count++) {
            to.write(next);
        }
        return count;
    }

    public void copyFirst(BufferedInputStream from, BufferedOutputStream to) throws IOException {
        to.write(from.read());
        to.write(from.readNBytes(2));
    }

    public void copyFirst(BufferedReader from, BufferedWriter to) throws IOException {
        to.write(from.readLine());
        to.write('!');
    }

    public String head(InputStream from, int count) {
        try {
            return Arrays.toString(from.readNBytes(count)) + from.available();
        } catch (IOException e) {
            return "caught " + e.getMessage();
        }
    }

    /** Like a multimap, it is no {@code Map}, and shows its contents through views. */
    public static final class Pairs<K, V> {
        private final Map<K, V> entries = new HashMap<>();

        public void put(K key, V value) {
            entries.put(key, value);
        }

        public V get(K key) {
            return entries.get(key);
        }

        public boolean containsKey(Object key) {
            return entries.containsKey(key);
        }

        public boolean containsValue(Object value) {
            return entries.containsValue(value);
        }

        public boolean links(Object one, Object other) {
            return other.equals(entries.get(one));
        }

        public Set<K> keySet() {
            return entries.keySet();
        }

        public Collection<V> values() {
            return entries.values();
        }
    }

    public Pairs<Object, Object> pairs() {
        Pairs<Object, Object> pairs = new Pairs<>();
        pairs.put(7L, (short) 8);
        pairs.put(9L, 9);
        return pairs;
    }

    public Values.Index<Object, Object> index() {
        Values.Index<Object, Object> index = new Values.Index<>();
        index.put(7L, (byte) 8);
        return index;
    }
}
