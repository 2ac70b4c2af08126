package dev.yonder.spawn;

import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Dispatcher;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** What the tests put into a worker. */
public class Lab implements AutoCloseable {
    public record Point(int x, int y) {}

    public interface Listener {
        void heard(Point point);
    }

    public static class Threaded implements Consumer<YonderBuilder> {
        @Override
        public void accept(YonderBuilder options) {
            options.dispatcher(Dispatcher.threaded());
        }
    }

    private final CountDownLatch pair = new CountDownLatch(2);
    private String madeBy;
    private int count;

    public Lab() {
        madeBy = "nothing";
    }

    public Lab(int number) {
        madeBy = "int " + number;
    }

    public Lab(long number, double fraction, String... rest) {
        madeBy = "long " + number + " " + fraction + " " + List.of(rest);
    }

    public Lab(List<Point> points, Listener listener) {
        points.forEach(listener::heard);
    }

    public Lab(String mishap) throws IOException {
        System.err.println("about to " + mishap);
        if (mishap.equals("halt")) {
            halt(9);
        }
        throw new IOException("no licence file");
    }

    /** A parent that holds a worker, busy in a call, until it is killed. */
    public static void main(String[] args) {
        var worker = Yonder.spawn(Lab.class);
        worker.proxy().hang(() -> System.out.println(worker.pid()));
    }

    public String madeBy() {
        return madeBy;
    }

    public int next() {
        return ++count;
    }

    public void halt(int code) {
        Runtime.getRuntime().halt(code);
    }

    public CompletableFuture<String> never() {
        return new CompletableFuture<>();
    }

    public void hang(Runnable first) {
        first.run();
        never().join();
    }

    public void hangOnExit() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> never().join()));
    }

    public void meet() throws InterruptedException {
        pair.countDown();
        pair.await();
    }

    public int print(int bytes) throws IOException {
        System.out.print("o".repeat(bytes));
        System.err.print("e".repeat(bytes));
        return System.in.read();
    }

    public List<String> surroundings() {
        return List.of(
                System.getProperty("flavour"),
                System.getenv("COLOUR"),
                String.valueOf(System.getenv("PATH")),
                System.getProperty("user.dir"));
    }

    public String address() {
        return System.getProperty("sun.java.command").split(" ", -1)[1];
    }

    @Override
    public void close() {
        if (count == 3) {
            System.out.print("closed at 3");
        }
    }
}
