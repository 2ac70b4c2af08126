package dev.yonder.objects.subclass;

import static dev.yonder.objects.subclass.SubclassProxies.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.*;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's classes, whose packages are closed to us. */
@SuppressWarnings("unchecked") // class literals are raw
class JdkSubclassTest {
    @Test
    void streamsWorkUnderGzip() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(around(OutputStream.class, bytes))) {
            out.write("hello".getBytes(UTF_8));
        }
        InputStream in = around(InputStream.class, new ByteArrayInputStream(bytes.toByteArray()));

        assertThat(new GZIPInputStream(in)).hasContent("hello");
    }

    @Test
    void readersAndWritersCanBeWrappedThoughTheirLockIsNull() throws Exception {
        StringWriter text = new StringWriter();
        Writer writer = around(Writer.class, text);
        new PrintWriter(writer).append("one\n").flush();
        new BufferedWriter(writer).append("two\n").close();
        Reader reader = around(Reader.class, new StringReader(text.toString()));

        assertThat(new PushbackReader(reader).read()).isEqualTo('o');
        assertThat(new BufferedReader(reader).lines()).containsExactly("ne", "two");
    }

    @Test
    void aListWorksWithTheJdksOwnLists() throws Exception {
        List<String> original = new ArrayList<>(List.of("a"));
        List<String> shell = around(ArrayList.class, original);
        shell.add("b");

        assertThat(original).containsExactly("a", "b");
        assertThat(new ArrayList<>(shell).equals(shell)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(classes = {HashMap.class, ConcurrentHashMap.class})
    void aMapWorksWithTheJdksOwnMaps(Class<?> type) throws Exception {
        Object original = type.getConstructor().newInstance();
        Map<String, Integer> shell = (Map<String, Integer>) around(type, original);
        shell.merge("a", 1, Integer::sum);

        assertThat(original).isEqualTo(Map.of("a", 1)).isEqualTo(shell);
        assertThat(type.getConstructor(Map.class).newInstance(shell)).isEqualTo(original);
    }

    @Test
    void aRandomKeepsItsSequence() throws Exception {
        assertThat(around(Random.class, new Random(7)).nextLong()).isEqualTo(new Random(7).nextLong());
    }

    @Test
    void anExecutorRunsTasks() throws Exception {
        ThreadPoolExecutor shell = around(ThreadPoolExecutor.class, Executors.newFixedThreadPool(1));
        try {
            assertThat(shell.submit(() -> 42).get()).isEqualTo(42);
        } finally {
            shell.shutdown();
        }
    }

    @Test
    void refusesClassesWhoseFinalMethodsUseTheirState() {
        assertRefused(AtomicInteger.class, "final method AtomicInteger.", "AtomicInteger.value");
    }

    @Test
    void javaSerializationDoesNotWriteOutTheEmptyFields() throws Exception {
        Object shell = around(ArrayList.class, new ArrayList<>(List.of("a")));
        ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream());

        assertThatThrownBy(() -> out.writeObject(shell)).isInstanceOf(NotSerializableException.class);
    }
}
