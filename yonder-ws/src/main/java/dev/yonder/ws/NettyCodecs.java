package dev.yonder.ws;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;

/** Runs Netty's codecs on the calling thread. */
final class NettyCodecs {
    /** Plain heap arrays, which the collector frees: no buffer needs releasing, and no pool outlives a connection. */
    static final ByteBufAllocator HEAP = new UnpooledByteBufAllocator(false, true);

    private NettyCodecs() {}

    static EmbeddedChannel of(ChannelHandler... codecs) {
        EmbeddedChannel channel = new EmbeddedChannel(codecs);
        channel.config().setAllocator(HEAP);
        return channel;
    }
}
