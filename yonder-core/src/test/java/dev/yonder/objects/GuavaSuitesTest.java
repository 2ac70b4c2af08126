package dev.yonder.objects;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.testing.ListTestSuiteBuilder;
import com.google.common.collect.testing.MapTestSuiteBuilder;
import com.google.common.collect.testing.NavigableMapTestSuiteBuilder;
import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.SetTestSuiteBuilder;
import com.google.common.collect.testing.TestStringListGenerator;
import com.google.common.collect.testing.TestStringMapGenerator;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.TestStringSetGenerator;
import com.google.common.collect.testing.TestStringSortedMapGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.ListFeature;
import com.google.common.collect.testing.features.MapFeature;
import com.google.common.collect.testing.features.SetFeature;
import dev.yonder.Peers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Guava testlib's suites, with the features that it gives the JDK's collections itself, less serialization. */
class GuavaSuitesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    interface Factory {
        List<String> arrayList(String[] items);

        Set<String> linkedHashSet(String[] items);

        Queue<String> arrayDeque(String[] items);

        Map<String, String> hashMap(String[] keys, String[] values);

        NavigableMap<String, String> treeMap(String[] keys, String[] values);
    }

    static class Jdk implements Factory {
        @Override
        public List<String> arrayList(String[] items) {
            return new ArrayList<>(Arrays.asList(items));
        }

        @Override
        public Set<String> linkedHashSet(String[] items) {
            return new LinkedHashSet<>(Arrays.asList(items));
        }

        @Override
        public Queue<String> arrayDeque(String[] items) {
            return new ArrayDeque<>(Arrays.asList(items));
        }

        @Override
        public Map<String, String> hashMap(String[] keys, String[] values) {
            return fill(new HashMap<>(), keys, values);
        }

        @Override
        public NavigableMap<String, String> treeMap(String[] keys, String[] values) {
            return fill(new TreeMap<>(), keys, values);
        }

        private static <M extends Map<String, String>> M fill(M map, String[] keys, String[] values) {
            for (int i = 0; i < keys.length; i++) {
                map.put(keys[i], values[i]);
            }
            return map;
        }
    }

    private Factory remote;

    @BeforeEach
    void connect() {
        remote = peers.proxy(Factory.class, new Jdk());
    }

    @TestFactory
    Stream<DynamicNode> arrayList() {
        return tests(ListTestSuiteBuilder.using(new TestStringListGenerator() {
                    @Override
                    protected List<String> create(String[] items) {
                        return remote.arrayList(items);
                    }
                })
                .named("ArrayList")
                .withFeatures(
                        ListFeature.GENERAL_PURPOSE,
                        CollectionFeature.ALLOWS_NULL_VALUES,
                        CollectionFeature.FAILS_FAST_ON_CONCURRENT_MODIFICATION,
                        CollectionSize.ANY)
                .createTestSuite());
    }

    @TestFactory
    Stream<DynamicNode> linkedHashSet() {
        return tests(SetTestSuiteBuilder.using(new TestStringSetGenerator() {
                    @Override
                    protected Set<String> create(String[] items) {
                        return remote.linkedHashSet(items);
                    }
                })
                .named("LinkedHashSet")
                .withFeatures(
                        SetFeature.GENERAL_PURPOSE,
                        CollectionFeature.ALLOWS_NULL_VALUES,
                        CollectionFeature.KNOWN_ORDER,
                        CollectionFeature.FAILS_FAST_ON_CONCURRENT_MODIFICATION,
                        CollectionSize.ANY)
                .createTestSuite());
    }

    @TestFactory
    Stream<DynamicNode> arrayDeque() {
        return tests(QueueTestSuiteBuilder.using(new TestStringQueueGenerator() {
                    @Override
                    protected Queue<String> create(String[] items) {
                        return remote.arrayDeque(items);
                    }
                })
                .named("ArrayDeque")
                .withFeatures(CollectionFeature.GENERAL_PURPOSE, CollectionFeature.KNOWN_ORDER, CollectionSize.ANY)
                .createTestSuite());
    }

    @TestFactory
    Stream<DynamicNode> hashMap() {
        return tests(MapTestSuiteBuilder.using(new TestStringMapGenerator() {
                    @Override
                    protected Map<String, String> create(Map.Entry<String, String>[] entries) {
                        return remote.hashMap(keys(entries), values(entries));
                    }
                })
                .named("HashMap")
                .withFeatures(
                        MapFeature.GENERAL_PURPOSE,
                        MapFeature.ALLOWS_NULL_KEYS,
                        MapFeature.ALLOWS_NULL_VALUES,
                        MapFeature.ALLOWS_ANY_NULL_QUERIES,
                        MapFeature.FAILS_FAST_ON_CONCURRENT_MODIFICATION,
                        CollectionFeature.SUPPORTS_ITERATOR_REMOVE,
                        CollectionSize.ANY)
                .createTestSuite());
    }

    @TestFactory
    Stream<DynamicNode> treeMap() {
        return tests(NavigableMapTestSuiteBuilder.using(new TestStringSortedMapGenerator() {
                    @Override
                    protected SortedMap<String, String> create(Map.Entry<String, String>[] entries) {
                        return remote.treeMap(keys(entries), values(entries));
                    }
                })
                .named("TreeMap")
                .withFeatures(
                        MapFeature.GENERAL_PURPOSE,
                        MapFeature.ALLOWS_NULL_VALUES,
                        MapFeature.FAILS_FAST_ON_CONCURRENT_MODIFICATION,
                        CollectionFeature.SUPPORTS_ITERATOR_REMOVE,
                        CollectionFeature.KNOWN_ORDER,
                        CollectionSize.ANY)
                .createTestSuite());
    }

    private static String[] keys(Map.Entry<String, String>[] entries) {
        return Stream.of(entries).map(Map.Entry::getKey).toArray(String[]::new);
    }

    private static String[] values(Map.Entry<String, String>[] entries) {
        return Stream.of(entries).map(Map.Entry::getValue).toArray(String[]::new);
    }

    /** One dynamic test for each of Guava's testers, since reporting each case would take longer than running it. */
    private static Stream<DynamicNode> tests(TestSuite suite) {
        Map<String, List<TestCase>> byTester = new TreeMap<>();
        cases(suite)
                .forEach(test -> byTester.computeIfAbsent(test.getClass().getSimpleName(), name -> new ArrayList<>())
                        .add(test));
        return byTester.entrySet().stream()
                .map(tester -> dynamicTest(
                        tester.getKey() + " (" + tester.getValue().size() + " cases)",
                        () -> tester.getValue().forEach(GuavaSuitesTest::run)));
    }

    private static Stream<TestCase> cases(junit.framework.Test test) {
        return test instanceof TestSuite suite
                ? Collections.list(suite.tests()).stream().flatMap(GuavaSuitesTest::cases)
                : Stream.of((TestCase) test);
    }

    private static void run(TestCase test) {
        try {
            test.runBare();
        } catch (Throwable failure) {
            throw new AssertionError(test.getName() + ": " + failure, failure);
        }
    }
}
