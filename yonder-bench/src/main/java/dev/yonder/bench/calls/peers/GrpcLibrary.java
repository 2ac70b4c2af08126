package dev.yonder.bench.calls.peers;

import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.Channel;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollDomainSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollIoHandler;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollServerSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.unix.DomainSocketAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;

/** gRPC on Netty's native transport, with direct executors and a window that no message fills. */
@SuppressWarnings("NullAway") // Null removes an option: Netty warns of keep-alive on a unix socket.
public final class GrpcLibrary implements Library {
    private static final int WINDOW = 64 << 20;

    /** One connection needs one event loop. */
    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory());

    @Override
    public String serve(URI address) throws IOException {
        Server server = NettyServerBuilder.forAddress(socket(address))
                .channelType(isUnix(address) ? EpollServerDomainSocketChannel.class : EpollServerSocketChannel.class)
                .bossEventLoopGroup(loop)
                .workerEventLoopGroup(loop)
                .directExecutor()
                .flowControlWindow(WINDOW)
                .withChildOption(ChannelOption.SO_KEEPALIVE, null)
                .addService(new GrpcService())
                .build()
                .start();
        return isUnix(address) ? address.toString() : "tcp://" + address.getHost() + ":" + server.getPort();
    }

    @Override
    public Client connect(URI address) {
        Class<? extends Channel> type = isUnix(address) ? EpollDomainSocketChannel.class : EpollSocketChannel.class;
        return new GrpcClient(NettyChannelBuilder.forAddress(socket(address))
                .channelType(type, socket(address).getClass())
                .eventLoopGroup(loop)
                .overrideAuthority("localhost")
                .withOption(ChannelOption.SO_KEEPALIVE, null)
                .usePlaintext()
                .directExecutor()
                .disableRetry()
                .flowControlWindow(WINDOW)
                .maxInboundMessageSize(WINDOW)
                .build());
    }

    private static boolean isUnix(URI address) {
        return address.getScheme().equals("unix");
    }

    private static SocketAddress socket(URI address) {
        return isUnix(address)
                ? new DomainSocketAddress(address.getPath())
                : new InetSocketAddress(address.getHost(), address.getPort());
    }
}
