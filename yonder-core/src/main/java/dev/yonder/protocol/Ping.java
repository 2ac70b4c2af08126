package dev.yonder.protocol;

import dev.yonder.wire.Frame;
import dev.yonder.wire.Wire;
import java.nio.ByteBuffer;

/** The heartbeat on a socket. It is always the same bytes, so idle links need neither encode nor decode. */
public final class Ping {
    /** In JSON, which every peer reads. */
    public static final Frame FRAME = Wire.encode(Messages.notice(Messages.PING, null));

    public static final ByteBuffer BYTES = ByteBuffer.wrap(FRAME.toByteArray()).asReadOnlyBuffer();

    private Ping() {}
}
