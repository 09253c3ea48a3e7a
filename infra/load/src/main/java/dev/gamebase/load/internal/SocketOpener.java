package dev.gamebase.load.internal;

import dev.gamebase.server.internal.socket.EventLoops;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.net.URI;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens the players' sockets. */
final class SocketOpener {
    private static final int MAX_FRAME_BYTES = 128 * 1024;
    private static final int MAX_UNSENT_BYTES = 1 << 20;
    private static final int TIMEOUT_MILLIS = 30_000;

    private final EventLoopGroup group;
    private @Nullable SslContext tls;

    SocketOpener(EventLoopGroup group) {
        this.group = group;
    }

    /** Connects the player. A failure completes {@link LoadPlayer#playing} exceptionally. */
    void connect(LoadPlayer player) {
        URI url = player.url;
        boolean secure = "wss".equals(url.getScheme());
        int port = url.getPort() > 0 ? url.getPort() : secure ? 443 : 80;
        HttpHeaders headers = new DefaultHttpHeaders();
        if (!player.token.isEmpty()) {
            headers.set("Authorization", "Bearer " + player.token);
        }
        WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(url)
                .customHeaders(headers)
                .generateOriginHeader(false)
                .maxFramePayloadLength(MAX_FRAME_BYTES)
                .handshakeTimeoutMillis(TIMEOUT_MILLIS)
                .withUTF8Validator(false)
                .build();
        new Bootstrap()
                .group(group)
                .channel(EventLoops.channel())
                .option(ChannelOption.TCP_NODELAY, true)
                .option(
                        ChannelOption.WRITE_BUFFER_WATER_MARK,
                        new WriteBufferWaterMark(MAX_UNSENT_BYTES / 2, MAX_UNSENT_BYTES))
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) throws SSLException {
                        if (secure) {
                            channel.pipeline().addLast(tls().newHandler(channel.alloc(), url.getHost(), port));
                        }
                        channel.pipeline()
                                .addLast(
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(MAX_FRAME_BYTES),
                                        new WebSocketClientProtocolHandler(config),
                                        new WebSocketFrameAggregator(MAX_FRAME_BYTES),
                                        player);
                    }
                })
                .connect(url.getHost(), port)
                .addListener(attempt -> {
                    if (!attempt.isSuccess()) {
                        player.failSetUp(attempt.cause());
                    }
                });
    }

    private SslContext tls() throws SSLException {
        if (tls == null) {
            tls = SslContextBuilder.forClient()
                    .endpointIdentificationAlgorithm("HTTPS")
                    .build();
        }
        return tls;
    }
}
