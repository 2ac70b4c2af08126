package lab;

import java.io.File;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetMetaDataImpl;
import javax.sql.rowset.RowSetProvider;

/** Takes and gives tables in the forms that Java code keeps them in. */
public final class Tables {
    public record Trade(
            long tradeId,
            String symbol,
            double price,
            Integer size,
            Boolean open,
            Shop.Size lot,
            Instant at,
            LocalDateTime local,
            LocalDate day,
            Duration took,
            BigDecimal fee) {}

    public record Sample(int id, float weight) {}

    public record Stamp(ZonedDateTime at, Optional<String> note) {}

    public interface Person {
        String getName();

        boolean isAdult();

        Person getParent();

        File getHome();

        int age(int year);
    }

    public record Secretive(String name, int born, Person parent) implements Person {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isAdult() {
            return born < 2000;
        }

        @Override
        public Person getParent() {
            return parent;
        }

        @Override
        public File getHome() {
            return new File(name);
        }

        @Override
        public int age(int year) {
            return Math.subtractExact(year, born);
        }
    }

    public static final class Bean {
        public final int number;
        private final String zone = "z";
        private final double amount;

        Bean(int number) {
            this.number = number;
            this.amount = number / 2.0;
        }

        public double getAmount() {
            return amount;
        }

        public String getZone() {
            return zone;
        }
    }

    public List<Trade> copy(List<Trade> trades) {
        return new ArrayList<>(trades);
    }

    public List<Trade> same(List<Trade> trades) {
        return trades;
    }

    public String samples(Sample[] samples) {
        return Arrays.toString(samples);
    }

    public String stamps(List<Stamp> stamps) {
        return stamps.toString();
    }

    public String rows(List<Map<String, Object>> rows) {
        return rows.toString();
    }

    public String shape(double[][] matrix) {
        return "matrix";
    }

    public String shape(List<Sample> samples) {
        return "records";
    }

    public Map<String, List<Object>> columns(Map<String, List<Object>> columns) {
        return new LinkedHashMap<>(columns);
    }

    public Map<String, double[]> numbers(Map<String, double[]> columns, boolean writes) {
        columns.values().forEach(column -> column[0] += writes ? 1 : 0);
        return new LinkedHashMap<>(columns);
    }

    public List<Person> people() {
        Person ada = new Secretive("Ada", 1980, null);
        return new ArrayList<>(Arrays.asList(ada, null, new Secretive("Bo", 2010, ada)));
    }

    public Stream<Bean> beans(int count) {
        return IntStream.range(0, count).mapToObj(Bean::new);
    }

    public List<Bean> fixedBeans(int count) {
        return beans(count).toList();
    }

    public Iterator<Bean> beanIterator(int count) {
        return beans(count).iterator();
    }

    /** The later rows have a wider type, a finer time and a column that the first ones lack. */
    public List<Map<String, Object>> drifting(int count, int width) {
        List<Map<String, Object>> rows = new ArrayList<>(Collections.nCopies(
                count, new HashMap<>(Map.of("n", 1, "at", Instant.EPOCH, "text", "x".repeat(width)))));
        rows.add(Map.of("n", 1L << 60, "at", Instant.ofEpochSecond(0, 1), "late", true));
        return rows;
    }

    /** It hands out one array for every row. */
    public static final class Cursor {
        public final int[] position = {0};

        public boolean step() {
            return ++position[0] < 3;
        }
    }

    public Cursor cursor() {
        return new Cursor();
    }

    public Cloneable readOnly() {
        return new HashMap<>(Map.of("a", 1));
    }

    public ResultSet query() throws SQLException {
        RowSetMetaDataImpl meta = new RowSetMetaDataImpl();
        meta.setColumnCount(3);
        List<String> names = List.of("id", "name", "at");
        int[] types = {Types.BIGINT, Types.VARCHAR, Types.TIMESTAMP};
        for (int i = 1; i <= 3; i++) {
            meta.setColumnName(i, names.get(i - 1));
            meta.setColumnLabel(i, names.get(i - 1));
            meta.setColumnType(i, types[i - 1]);
            meta.setNullable(i, 1);
        }
        CachedRowSet rows = RowSetProvider.newFactory().createCachedRowSet();
        rows.setMetaData(meta);
        for (Object[] row :
                new Object[][] {{null, null, null}, {7L, "bolt", Timestamp.valueOf("2020-01-02 03:04:05.5")}}) {
            rows.moveToInsertRow();
            for (int i = 0; i < row.length; i++) {
                rows.updateObject(i + 1, row[i]);
            }
            rows.insertRow();
            rows.moveToCurrentRow();
        }
        rows.beforeFirst();
        return rows;
    }
}
