package dev.yonder.ws;

import static io.netty.handler.codec.http.HttpHeaderNames.CONNECTION;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;
import static io.netty.handler.codec.http.HttpHeaderNames.HOST;
import static io.netty.handler.codec.http.HttpHeaderNames.ORIGIN;
import static io.netty.handler.codec.http.HttpHeaderNames.SEC_WEBSOCKET_VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.protocol.PeerText;
import dev.yonder.transport.Pipe;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Grants a WebSocket on any path, unless a web page of a foreign origin asks for it. */
final class ServerUpgrade extends Upgrade<FullHttpRequest> {
    private static final String VERSION = "13";

    /** Hosts that no name server can point somewhere else. */
    private static final Pattern FIXED_HOST = Pattern.compile("(localhost|[0-9.]+|\\[[0-9a-f:.]+])(:[0-9]+)?");

    private final Set<String> allowedOrigins;

    ServerUpgrade(Pipe wire, Set<String> allowedOrigins) {
        super(wire);
        this.allowedOrigins = allowedOrigins;
    }

    @Override
    ChannelHandler codec() {
        return new HttpServerCodec();
    }

    @Override
    Pipe finish(EmbeddedChannel channel, FullHttpRequest request) throws IOException {
        if (request.decoderResult().isFailure()) {
            throw refuse(channel, HttpResponseStatus.BAD_REQUEST, "the request is not well-formed HTTP");
        }
        if (!request.headers().contains(SEC_WEBSOCKET_VERSION, VERSION, false)) {
            throw refuse(channel, HttpResponseStatus.UPGRADE_REQUIRED, "this address speaks only WebSocket");
        }
        for (String origin : request.headers().getAll(ORIGIN)) {
            if (!admits(origin, request.headers().get(HOST, ""))) {
                throw refuse(
                        channel,
                        HttpResponseStatus.FORBIDDEN,
                        "the origin " + PeerText.printable(origin)
                                + " is not allowed; name it in the server's allowOrigin");
            }
        }
        try {
            new WebSocketServerHandshaker13(request.uri(), null, false, Refragmenter.MAX_FRAGMENT)
                    .handshake(channel, request)
                    .syncUninterruptibly();
        } catch (WebSocketHandshakeException e) {
            throw refuse(channel, HttpResponseStatus.BAD_REQUEST, PeerText.printable(e.getMessage()));
        }
        return new WebSocketPipe(wire, /* isClient= */ false);
    }

    /**
     * Some clients that are no browsers send the server's own address as their origin. That counts only for a fixed
     * host: a page whose name was rebound to this machine sends a matching origin and host too.
     */
    private boolean admits(String origin, String host) {
        String page = origin.toLowerCase(Locale.ROOT);
        String own = host.toLowerCase(Locale.ROOT);
        return allowedOrigins.contains(page)
                || (page.equals("http://" + own) && FIXED_HOST.matcher(own).matches());
    }

    private static IOException refuse(EmbeddedChannel channel, HttpResponseStatus status, String reason) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer((reason + "\n").getBytes(UTF_8)));
        response.headers()
                .set(CONTENT_TYPE, "text/plain")
                .set(CONTENT_LENGTH, response.content().readableBytes())
                .set(SEC_WEBSOCKET_VERSION, VERSION)
                .set(CONNECTION, "close");
        channel.writeOutbound(response);
        return new ProtocolException(reason);
    }
}
