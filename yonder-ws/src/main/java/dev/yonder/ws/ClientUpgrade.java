package dev.yonder.ws;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yonder.protocol.PeerText;
import dev.yonder.transport.Address;
import dev.yonder.transport.Pipe;
import io.netty.channel.ChannelHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshakerFactory;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.URI;

/** Asks for a WebSocket, with no subprotocol, no extension and no origin. */
final class ClientUpgrade extends Upgrade<FullHttpResponse> {
    private final WebSocketClientHandshaker handshaker;

    ClientUpgrade(Pipe wire, Address address) {
        super(wire);
        this.handshaker = WebSocketClientHandshakerFactory.newHandshaker(
                URI.create(address.toString()),
                WebSocketVersion.V13,
                /* subprotocol= */ null,
                /* allowExtensions= */ false,
                EmptyHttpHeaders.INSTANCE,
                Refragmenter.MAX_FRAGMENT,
                /* performMasking= */ true,
                /* allowMaskMismatch= */ false,
                /* forceCloseTimeoutMillis= */ -1,
                /* absoluteUpgradeUrl= */ false,
                /* generateOriginHeader= */ false);
    }

    @Override
    ChannelHandler codec() {
        return new HttpClientCodec();
    }

    @Override
    void begin(EmbeddedChannel channel) {
        handshaker.handshake(channel).syncUninterruptibly();
    }

    @Override
    Pipe finish(EmbeddedChannel channel, FullHttpResponse response) throws IOException {
        if (response.decoderResult().isFailure()) {
            throw new ProtocolException("the server does not speak HTTP; check the address's scheme and port");
        }
        if (!response.status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS)) {
            throw new ProtocolException("the server refused the WebSocket: "
                    + PeerText.printable(
                            response.status() + " " + response.content().toString(UTF_8)));
        }
        handshaker.finishHandshake(channel, response);
        return new WebSocketPipe(wire, /* isClient= */ true);
    }
}
