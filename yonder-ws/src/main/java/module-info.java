/** The {@code ws://} transport. It has no API: being on the path is enough. */
module dev.yonder.ws {
    requires dev.yonder;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.http;
    requires io.netty.common;
    requires io.netty.transport;
    requires static com.google.errorprone.annotations;

    provides dev.yonder.transport.Transport with
            dev.yonder.ws.WebSocketTransport;
}
