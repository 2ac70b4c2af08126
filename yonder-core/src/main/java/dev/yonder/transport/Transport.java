package dev.yonder.transport;

import java.io.IOException;
import java.util.function.Consumer;

/** Makes the pipes of one address scheme. Other modules add theirs as services. */
public interface Transport {
    String scheme();

    /** Binds {@code address}, and hands each new pipe to {@code onAccept}, which does not block. */
    Listener listen(Address address, TransportOptions options, Consumer<Pipe> onAccept) throws IOException;

    Pipe connect(Address address, TransportOptions options) throws IOException;
}
