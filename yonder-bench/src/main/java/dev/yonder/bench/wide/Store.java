package dev.yonder.bench.wide;

import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The service of the wide suite. Each {@code echo} returns its argument. */
public interface Store {
    /** A record that holds a record, and a list of records. */
    record Order(long id, Customer customer, List<Line> lines) {}

    /** Part of an order. */
    record Customer(String name, boolean member) {}

    /** Part of an order. */
    record Line(String article, double price) {}

    String echoText(String text);

    Map<String, Integer> echoMap(Map<String, Integer> map);

    List<Order> echoOrders(List<Order> orders);

    String[] echoWords(String[] words);

    double[][] echoRows(double[][] rows);

    /** Changes every element. */
    void fill(int[] array, int value);

    /** Throws from so many frames down. */
    int fail(int depth);

    /** Returns a live list of the numbers below {@code count}. */
    List<Integer> numbers(int count);

    /** Returns a stream of the numbers below {@code count}. */
    Stream<Integer> stream(int count);

    /** Returns a stream of so many bytes. */
    InputStream open(int length);
}
