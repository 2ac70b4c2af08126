package dev.yonder.bench.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A child's end of the conversation with the harness: one command a line on standard input, and one reply a line,
 * after {@link #REPLY}, on standard output. The child exits when its input ends, whatever it is doing.
 */
public final class Commands {
    /** Tells a reply from what the JVM or a library prints. */
    public static final String REPLY = "@ ";

    /** Runs one command. */
    public interface Handler {
        /** Returns the reply. */
        Object handle(List<String> arguments) throws Exception;
    }

    private final Map<String, Handler> handlers = new HashMap<>();

    /** Starts with the commands that every child knows. */
    public Commands() {
        on("allocated", arguments -> allocatedBytes());
        on("compiling", arguments -> ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
    }

    /** Adds a command. */
    public Commands on(String name, Handler handler) {
        handlers.put(name, handler);
        return this;
    }

    /** Sends {@code greeting}, then answers commands. One that fails ends the process. */
    public void serve(String greeting) {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        new Thread(() -> readUntilEnd(lines), "commands").start();
        reply(greeting);
        try {
            while (true) {
                List<String> words = List.of(lines.take().split(" "));
                Handler handler = Objects.requireNonNull(handlers.get(words.get(0)), words.get(0));
                reply(handler.handle(words.subList(1, words.size())));
            }
        } catch (Exception | Error e) {
            throw fail(e);
        }
    }

    /** Sends one reply. */
    public static void reply(Object value) {
        System.out.println(REPLY.concat(value.toString()));
    }

    @SuppressWarnings("SystemExitOutsideMain") // The libraries' threads would keep the process alive.
    private static AssertionError fail(Throwable failure) {
        Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), failure);
        System.exit(1);
        return new AssertionError(failure);
    }

    @SuppressWarnings("SystemExitOutsideMain") // The main thread may hang in a call.
    private static void readUntilEnd(Queue<String> lines) {
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(lines::add);
        System.exit(0);
    }

    /** Lists {@code thread:bytes} for each live thread, so that one that ends takes nothing from the others' sum. */
    private static String allocatedBytes() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] ids = threads.getAllThreadIds();
        long[] bytes = threads.getThreadAllocatedBytes(ids);
        return IntStream.range(0, ids.length)
                .mapToObj(i -> ids[i] + ":" + bytes[i])
                .collect(Collectors.joining(" "));
    }
}
