package dev.yonder.env;

/** Hosted resources, and the addresses on which they are served. The program stays up until it is closed. */
public interface EnvServer extends AutoCloseable {
    /** Returns the first address as bound, with the port that was picked for port 0. */
    String address();

    /** Serves the same resources on one more address, and returns it as bound. */
    String listen(String another);

    /** Lets running calls finish within the grace period, ends every connection, and closes each resource. */
    @Override
    void close();
}
