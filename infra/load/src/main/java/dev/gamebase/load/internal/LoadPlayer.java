package dev.gamebase.load.internal;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One socket of a run. A subclass speaks its server's protocol, always on the run's network thread. */
public abstract class LoadPlayer extends SimpleChannelInboundHandler<WebSocketFrame> {
    protected final LoadCounters counters;
    protected final int index;

    final URI url;
    /** The player's token, or an empty string if it has none. */
    final String token;

    final CompletableFuture<Void> playing = new CompletableFuture<>();

    private @Nullable Channel channel;
    private boolean over;

    protected LoadPlayer(LoadCounters counters, int index, URI url, String token) {
        this.counters = counters;
        this.index = index;
        this.url = url;
        this.token = token;
    }

    /** Sends input number {@code n}, counted from 0. */
    protected abstract void play(int n, long now);

    protected abstract void received(ByteBuf frame, long now) throws IOException;

    /** Sends heartbeats and resends overdue inputs. It is called ten times a second. */
    protected void tend(long now) {}

    /** Ends the room, if the protocol can. Returns whether the server will close the socket in answer. */
    protected boolean finish(long now) {
        return false;
    }

    /** A subclass calls this once the room takes inputs. */
    protected final void started() {
        playing.complete(null);
    }

    /** A subclass calls this once the match is over. A socket that closes afterwards is not an error. */
    protected final void ended() {
        over = true;
    }

    protected final boolean hasEnded() {
        return over;
    }

    /** Drops the frame if the socket is closed or far behind, which bounds the memory. Its input then counts as lost. */
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports to exceptionCaught.
    protected final void write(WebSocketFrame frame) {
        if (channel != null && channel.isWritable()) {
            counters.framesSent++;
            channel.writeAndFlush(frame, channel.voidPromise());
        } else {
            frame.release();
        }
    }

    @Override
    protected final void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) throws IOException {
        counters.framesReceived++;
        counters.bytesReceived += frame.content().readableBytes();
        received(frame.content(), System.nanoTime());
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
            channel = context.channel();
        }
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        counters.closed += over ? 0 : 1;
        failSetUp(new IOException("The socket closed before play began"));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // channelInactive counts it.
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!over) {
            counters.error(cause.getClass().getSimpleName());
        }
        failSetUp(cause);
        context.close();
    }

    final void failSetUp(Throwable cause) {
        playing.completeExceptionally(cause);
    }
}
