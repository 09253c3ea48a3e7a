package dev.gamebase.server.internal.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundInvoker;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameEncoder;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;

/** One WebSocket. Thread-safe; no method blocks, and calls from one thread take effect in order. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which the peer hears of.
public final class SocketConnection {
    public static final int NORMAL = 1000;
    public static final int GOING_AWAY = 1001;
    static final int ABNORMAL = 1006;

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int CLOSE_GRACE_SECONDS = 2;

    /** The first byte of an unfragmented text frame, by RFC 6455. */
    private static final int WHOLE_TEXT = 0x81;

    private static final int MAX_HEADER_BYTES = 10;

    private final String id;
    private final Channel channel;
    private final AtomicInteger closeCode = new AtomicInteger();

    /** Where frames go once they are encoded. */
    private volatile ChannelOutboundInvoker encoded;

    SocketConnection(Channel channel) {
        byte[] random = new byte[11];
        RANDOM.nextBytes(random);
        this.id = Base64.getUrlEncoder().encodeToString(random);
        this.channel = channel;
        this.encoded = channel;
    }

    /** Returns an id of API Gateway's shape: 16 characters, the last of them {@code =}. */
    public String id() {
        return id;
    }

    public Channel channel() {
        return channel;
    }

    public boolean isOpen() {
        return closeCode.get() == 0 && channel.isActive();
    }

    /** Sends UTF-8 text. Returns false, and sends nothing, if the client's buffer is full. */
    public boolean send(byte[] text, int offset, int length) {
        if (!isOpen()) {
            return true;
        }
        if (!channel.isWritable()) {
            return false;
        }
        // Framed here, since the way through the pipeline to its encoder costs more than the write's other work.
        ByteBuf frame = channel.alloc().ioBuffer(length + MAX_HEADER_BYTES).writeByte(WHOLE_TEXT);
        if (length < 126) {
            frame.writeByte(length);
        } else if (length < 1 << 16) {
            frame.writeByte(126).writeShort(length);
        } else {
            frame.writeByte(127).writeLong(length);
        }
        encoded.writeAndFlush(frame.writeBytes(text, offset, length), channel.voidPromise());
        return true;
    }

    public boolean send(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return send(bytes, 0, bytes.length);
    }

    /**
     * Closes after what was sent. The client gets a moment to answer, since closing a socket with unread input resets
     * it, and the reset can destroy frames that the client has not read yet.
     */
    public void close(int code, String reason) {
        if (closing(code) && channel.isActive()) {
            channel.writeAndFlush(new CloseWebSocketFrame(code, reason));
            channel.config().setAutoRead(true);
            channel.eventLoop().schedule(() -> channel.close(), CLOSE_GRACE_SECONDS, SECONDS);
        }
    }

    /** Stops or resumes reading, which pushes back on a client that sends faster than it is served. */
    public void pauseReading(boolean paused) {
        channel.config().setAutoRead(!paused);
    }

    void upgraded() {
        ChannelHandlerContext encoder = channel.pipeline().context(WebSocketFrameEncoder.class);
        encoded = encoder != null ? encoder : channel;
    }

    boolean closing(int code) {
        return closeCode.compareAndSet(0, code);
    }

    int closeCode() {
        return closeCode.get() == 0 ? ABNORMAL : closeCode.get();
    }
}
