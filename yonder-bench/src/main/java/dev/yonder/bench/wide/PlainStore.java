package dev.yonder.bench.wide;

import dev.yonder.bench.calls.peers.Payloads;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The served object, and the type of the class proxy. */
public class PlainStore implements Store {
    private final Map<Integer, List<Integer>> lists = new HashMap<>();

    @Override
    public String echoText(String text) {
        return text;
    }

    @Override
    public Map<String, Integer> echoMap(Map<String, Integer> map) {
        return map;
    }

    @Override
    public List<Order> echoOrders(List<Order> orders) {
        return orders;
    }

    @Override
    public String[] echoWords(String[] words) {
        return words;
    }

    @Override
    public double[][] echoRows(double[][] rows) {
        return rows;
    }

    @Override
    public void fill(int[] array, int value) {
        Arrays.fill(array, value);
    }

    @Override
    public int fail(int depth) {
        if (depth > 0) {
            return fail(depth - 1) + 1;
        }
        throw new ArithmeticException("as asked");
    }

    @Override
    public List<Integer> numbers(int count) {
        return lists.computeIfAbsent(
                count, size -> new ArrayList<>(IntStream.range(0, size).boxed().toList()));
    }

    @Override
    public Stream<Integer> stream(int count) {
        return numbers(count).stream();
    }

    @Override
    public InputStream open(int length) {
        return new ByteArrayInputStream(Payloads.bytes(length));
    }
}
