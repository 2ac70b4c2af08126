package dev.yonder.transport;

import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;

/** What the transport tests serve. */
public interface Echo {
    byte[] echo(byte[] bytes);

    String ask(UnaryOperator<String> caller, String question);

    void hang(Runnable started) throws InterruptedException;

    final class Service implements Echo {
        @Override
        public byte[] echo(byte[] bytes) {
            return bytes.clone();
        }

        @Override
        public String ask(UnaryOperator<String> caller, String question) {
            return caller.apply(question) + "!";
        }

        @Override
        public void hang(Runnable started) throws InterruptedException {
            started.run();
            new CountDownLatch(1).await();
        }
    }
}
