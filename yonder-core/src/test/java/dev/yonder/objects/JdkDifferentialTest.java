package dev.yonder.objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.Peers;
import dev.yonder.api.TypeRef;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** One script, run against an object of the JDK and against its proxy. */
class JdkDifferentialTest {
    private static final byte[] TEXT = IntStream.range(0, 5_000)
            .mapToObj(i -> "line " + i)
            .collect(Collectors.joining("\n"))
            .getBytes(UTF_8);

    @RegisterExtension
    final Peers peers = new Peers();

    @Test
    void inputStream() throws Exception {
        Transcript.<InputStream, InputStream>compare(
                () -> new ByteArrayInputStream(TEXT),
                in -> peers.proxy(InputStream.class, in),
                in -> ((ByteArrayInputStream) in).available(),
                (in, seen) -> {
                    byte[] buffer = new byte[20];
                    seen.note(in::read);
                    seen.note(() -> in.read(buffer, 3, 5));
                    seen.note(() -> buffer);
                    seen.note(() -> in.read(buffer, 18, 5));
                    seen.note(() -> in.read(null));
                    seen.run(() -> in.mark(100));
                    seen.note(() -> in.skip(7));
                    seen.note(() -> in.readNBytes(9));
                    seen.run(in::reset);
                    seen.note(() -> in.readNBytes(buffer, 10, 10));
                    seen.note(() -> buffer);
                    ByteArrayOutputStream rest = new ByteArrayOutputStream();
                    seen.note(() -> in.transferTo(rest));
                    seen.note(rest::toByteArray);
                    seen.note(() -> in.read(buffer));
                    seen.run(() -> in.skipNBytes(1));
                });
    }

    @Test
    void gzipAroundAnInputStream() throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(TEXT);
        }
        Transcript.<InputStream, ByteArrayInputStream>compare(
                () -> new ByteArrayInputStream(packed.toByteArray()),
                in -> peers.proxy(InputStream.class, in),
                ByteArrayInputStream::available,
                (in, seen) -> {
                    try (InputStream unpacked = new GZIPInputStream(in)) {
                        assertThat(unpacked.readAllBytes()).isEqualTo(TEXT);
                    }
                    seen.note(() -> new GZIPInputStream(in));
                });
    }

    @Test
    void gzipAroundAnOutputStream() throws Exception {
        Transcript.<OutputStream, ByteArrayOutputStream>compare(
                ByteArrayOutputStream::new,
                out -> peers.proxy(OutputStream.class, out),
                ByteArrayOutputStream::toByteArray,
                (out, seen) -> {
                    seen.run(() -> out.write(7));
                    seen.run(() -> out.write(TEXT, 5, 3));
                    seen.run(() -> out.write(TEXT, -1, 3));
                    try (OutputStream packed = new GZIPOutputStream(out)) {
                        packed.write(TEXT);
                    }
                });
    }

    @Test
    void reader() throws Exception {
        Transcript.<Reader, Reader>compare(
                () -> new StringReader("één\ntwee \uD83D\uDE00\ndrie\nvier"),
                in -> peers.proxy(Reader.class, in),
                in -> catchThrowable(in::ready),
                (in, seen) -> {
                    char[] chars = new char[8];
                    CharBuffer buffer = CharBuffer.allocate(8).position(2).limit(6);
                    seen.note(in::read);
                    seen.note(() -> in.read(chars, 2, 5));
                    seen.note(() -> chars);
                    seen.note(() -> in.read(buffer));
                    seen.note(() -> buffer.position() + " " + buffer.limit() + " " + buffer.clear());
                    seen.note(() -> new BufferedReader(in).lines().toList());
                    seen.run(in::close);
                    seen.note(in::read);
                });
    }

    @Test
    void seekableByteChannel(@TempDir Path folder) throws Exception {
        Transcript.<SeekableByteChannel, SeekableByteChannel>compare(
                () -> Files.newByteChannel(
                        Files.createTempFile(folder, "", ""), StandardOpenOption.READ, StandardOpenOption.WRITE),
                channel -> peers.proxy(SeekableByteChannel.class, channel),
                SeekableByteChannel::isOpen,
                (channel, seen) -> {
                    ByteBuffer source = ByteBuffer.wrap(TEXT, 10, 100);
                    ByteBuffer direct =
                            ByteBuffer.allocateDirect(32).position(4).limit(20);
                    seen.note(() -> channel.write(source) + " " + source);
                    seen.note(() -> channel.position(40) == channel);
                    seen.note(() -> channel.read(direct) + " " + direct);
                    seen.note(() -> UTF_8.decode(direct.clear()));
                    seen.note(() -> channel.read(direct.clear().asReadOnlyBuffer()));
                    seen.note(() -> channel.truncate(50).size());
                    seen.note(channel::position);
                    seen.note(() -> channel.position(-1));
                    seen.note(() -> channel.read(direct));
                    seen.run(channel::close);
                    seen.note(channel::size);
                });
    }

    @Test
    void blockingQueueOnTwoThreads() throws Exception {
        Transcript.<BlockingQueue<Integer>, BlockingQueue<Integer>>compare(
                () -> new ArrayBlockingQueue<>(2),
                queue -> peers.proxy(new TypeRef<BlockingQueue<Integer>>() {}, queue),
                List::copyOf,
                (queue, seen) -> {
                    CompletableFuture<?> producer = Peers.inThread(() -> {
                        for (int i = 0; i < 100; i++) {
                            queue.put(i);
                        }
                        return "all put";
                    });
                    for (int i = 0; i < 98; i++) {
                        seen.note(queue::take);
                    }
                    seen.note(producer::join);
                    seen.note(() -> queue.offer(1, 1, TimeUnit.MILLISECONDS));
                    seen.note(() -> queue.add(1));
                    List<Integer> drained = new ArrayList<>();
                    seen.note(() -> queue.drainTo(drained, 1) + " " + drained);
                    Thread.currentThread().interrupt();
                    seen.note(() -> catchThrowable(queue::take).getClass() + " " + Thread.interrupted());
                });
    }

    @Test
    void executorService() throws Exception {
        Transcript.<ExecutorService, ExecutorService>compare(
                () -> Executors.newFixedThreadPool(2),
                pool -> peers.proxy(ExecutorService.class, pool),
                ExecutorService::isTerminated,
                (pool, seen) -> {
                    Callable<Long> failing = () -> {
                        throw new IOException("disk full");
                    };
                    StringBuilder own = new StringBuilder("mine");
                    seen.note(() -> pool.submit(() -> 42L).get().getClass());
                    seen.note(() -> pool.submit(() -> own).get() == own);
                    seen.note(() -> pool.submit(failing).get());
                    seen.note(() -> pool.invokeAny(List.of(failing, () -> 7L)));
                    for (Future<Long> future : pool.invokeAll(new ArrayList<>(List.of(() -> 1L, failing)))) {
                        seen.note(future::get);
                    }
                    seen.note(() ->
                            CompletableFuture.supplyAsync(() -> "async", pool).join());
                    CountDownLatch gate = new CountDownLatch(1);
                    Future<?> blocked = pool.submit(() -> gate.await(1, TimeUnit.MINUTES));
                    seen.note(() -> blocked.get(1, TimeUnit.MILLISECONDS));
                    seen.note(() -> blocked.cancel(false) + " " + blocked.isCancelled());
                    gate.countDown();
                    seen.run(pool::shutdown);
                    seen.note(() -> catchThrowable(() -> pool.execute(() -> {})).getClass());
                    seen.note(() -> pool.awaitTermination(1, TimeUnit.MINUTES));
                });
    }

    record Word(String text, int length) {}

    static class Words {
        private int closed;

        public int closed() {
            return closed;
        }

        public Stream<String> stream() {
            return Stream.of("pear", "fig", "plum", "apple", "fig").onClose(() -> closed++);
        }
    }

    @Test
    void streamWithLambdasAndCollectors() throws Exception {
        Transcript.<Words, Words>compare(
                Words::new, words -> peers.proxy(Words.class, words), Words::closed, (words, seen) -> {
                    seen.note(() -> words.stream()
                            .filter(w -> w.length() > 3)
                            .map(String::toUpperCase)
                            .sorted()
                            .toList());
                    seen.note(() -> words.stream()
                            .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.counting())));
                    seen.note(() -> words.stream().distinct().collect(Collectors.joining("+")));
                    seen.note(() -> words.stream().collect(Collectors.toMap(w -> w, String::length)));
                    seen.note(() -> words.stream().collect(Collectors.averagingInt(String::length)));
                    seen.note(() -> words.stream().collect(Collectors.summarizingInt(String::length)));
                    seen.note(() -> words.stream().collect(Collectors.partitioningBy(w -> w.startsWith("p"))));
                    seen.note(() -> words.stream().parallel().collect(Collectors.toList()));
                    seen.note(() -> words.stream()
                            .map(w -> new Word(w, w.length()))
                            .distinct()
                            .toArray(Word[]::new));
                    seen.note(() -> words.stream()
                            .map(StringBuilder::new)
                            .map(StringBuilder::reverse)
                            .toList());
                    seen.note(() -> words.stream()
                            .flatMap(w -> w.chars().boxed())
                            .limit(6)
                            .toList());
                    seen.note(() -> words.stream()
                            .mapToInt(String::length)
                            .asLongStream()
                            .toArray());
                    seen.note(() -> words.stream().mapToInt(String::length).average());
                    seen.note(() -> words.stream()
                            .mapToInt(String::length)
                            .summaryStatistics()
                            .getMax());
                    seen.note(() -> words.stream().max(Comparator.comparing(String::length)));
                    seen.note(() -> words.stream()
                            .sorted(Comparator.reverseOrder())
                            .iterator()
                            .next());
                    seen.note(() -> words.stream().reduce("", String::concat));
                    seen.note(() -> words.stream().map(Integer::parseInt).toList());
                    try (Stream<String> once = words.stream()) {
                        seen.note(once::count);
                        seen.note(once::count);
                    }
                });
    }

    @Test
    void concurrentHashMapCompute() throws Exception {
        Transcript.<ConcurrentMap<String, Long>, ConcurrentMap<String, Long>>compare(
                ConcurrentHashMap::new,
                map -> peers.proxy(new TypeRef<ConcurrentMap<String, Long>>() {}, map),
                TreeMap::new,
                (map, seen) -> {
                    Callable<Long> count =
                            () -> Stream.generate(() -> map.compute("hits", (key, n) -> n == null ? 1 : n + 1))
                                    .limit(50)
                                    .count();
                    CompletableFuture<Long> other = Peers.inThread(count);
                    seen.note(() -> count.call() + other.join());
                    seen.note(() -> map.computeIfAbsent("a", key -> map.get("hits") + 1));
                    seen.note(() -> map.compute("a", (key, n) -> Math.addExact(n, Long.MAX_VALUE)));
                    seen.note(() -> map.merge("a", 2L, Long::sum));
                    seen.note(() -> map.compute("a", (key, n) -> null));
                    seen.note(() -> map.put("b", null));
                    seen.run(() -> map.replaceAll((key, n) -> -n));
                });
    }

    @Test
    void aPublisherSendsNoMoreThanIsRequested() {
        try (SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>()) {
            BlockingQueue<Integer> received = new LinkedBlockingQueue<>();
            CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
            CompletableFuture<String> end = new CompletableFuture<>();
            peers.proxy(new TypeRef<Flow.Publisher<Integer>>() {}, publisher).subscribe(new Flow.Subscriber<Integer>() {
                @Override
                public void onSubscribe(Flow.Subscription given) {
                    given.request(3);
                    subscription.complete(given);
                }

                @Override
                public void onNext(Integer item) {
                    received.add(item);
                }

                @Override
                public void onError(Throwable failure) {
                    end.completeExceptionally(failure);
                }

                @Override
                public void onComplete() {
                    end.complete("complete");
                }
            });
            IntStream.range(0, 10).forEach(publisher::submit);
            // The publisher counts an item only after its callback has returned.
            Peers.eventually(
                    "three are delivered",
                    () -> publisher.estimateMaximumLag() == 7 && publisher.estimateMinimumDemand() == -7);
            assertThat(received).containsExactly(0, 1, 2);

            subscription.join().request(7);
            publisher.close();
            assertThat(end.join()).isEqualTo("complete");
            assertThat(received).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        }
    }
}
