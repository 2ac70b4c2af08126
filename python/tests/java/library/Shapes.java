package library;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** A library that knows nothing of Yonder, with the kinds of member that Python must reach. */
public final class Shapes {
    public static final int SIDES = 4;
    public static String unit = "cm";

    private Shapes() {}

    public interface Labelled {
        String label();
    }

    public enum Size implements Labelled {
        SMALL(1),
        MEDIUM(5),
        LARGE(9);

        public final int weight;

        Size(int weight) {
            this.weight = weight;
        }

        public String format(String what) {
            return label() + " " + what;
        }

        @Override
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Point(int x, int y) implements Comparable<Point> {
        public static final Point ORIGIN = new Point(0, 0);

        public Point moved(int by) {
            return new Point(x + by, y + by);
        }

        public int count() {
            return 2;
        }

        @Override
        public int compareTo(Point other) {
            return Integer.compare(y, other.y);
        }
    }

    public static final class Broken extends Exception {
        public static final int WORN = 7;
        private final int code;

        public Broken(String message, int code) {
            super(message);
            this.code = code;
        }

        public int getCode() {
            return code;
        }
    }

    public static final class Secret {
        private int guesses;

        public boolean guess() {
            return ++guesses > 3;
        }
    }

    public static final class Box<T> implements Iterable<T> {
        public final T content;

        public Box(T content) {
            this.content = content;
        }

        public T get() {
            return content;
        }

        @Override
        public Iterator<T> iterator() {
            return List.of(content).iterator();
        }

        public final class Lid {
            public T peek() {
                return content;
            }
        }
    }

    public static Box<CompletableFuture<BigInteger>> boxedFuture() {
        return new Box<>(CompletableFuture.completedFuture(BigInteger.TEN));
    }

    public static List<Point> noPoints() {
        return new ArrayList<>();
    }

    public static List<String> noWords() {
        return new ArrayList<>();
    }

    public static Iterable<String> boxedWord() {
        return new Box<>("word");
    }

    public abstract static class Shape {
        protected static final String KIND = "shape";
        protected final List<Long> ids = new ArrayList<>();
        protected int scale = 1;
        private final String title;

        protected Shape(String name) {
            this.title = decorate(name);
        }

        protected Shape(int sides, String... more) {
            this(sides + "-gon" + String.join("", more));
        }

        public abstract float area();

        protected String decorate(String name) {
            return "<" + name + ">";
        }

        protected void addIds(List<Long> more) {
            ids.addAll(more);
        }

        protected static int twice(int number) {
            return 2 * number;
        }

        public String describe() {
            return title + " " + area() * scale;
        }

        public String describe(String prefix) {
            return prefix + describe();
        }

        public CompletableFuture<String> later() {
            return CompletableFuture.completedFuture("never");
        }

        public final long sumOfIds() {
            return ids.stream().mapToLong(id -> id).sum();
        }
    }

    public static String kind(Object value) {
        return "Object";
    }

    public static String kind(String value) {
        return "String";
    }

    public static String kind(StringBuilder value) {
        return "StringBuilder";
    }

    public static String kind(int value) {
        return "int";
    }

    public static String kind(long value) {
        return "long";
    }

    public static String kind(Integer value) {
        return "Integer";
    }

    public static String classOf(Object value) {
        return value.getClass().getTypeName();
    }

    public static Labelled smallest() {
        return Size.SMALL;
    }

    public static String describe(Shape shape) {
        return shape.describe("a ");
    }

    public static String await(Shape shape) {
        return shape.later().join();
    }

    public static void strike(int force) throws Broken {
        if (force > 1) {
            throw new Broken("cracked", Broken.WORN);
        }
    }
}
