package dev.yonder.wire;

import java.nio.ByteBuffer;
import java.util.List;

/** A frame cut into its parts, which are views of the frame's own memory. */
public record Parts(Header header, ByteBuffer document, List<ByteBuffer> buffers) {}
