package dev.gamebase.local.internal.fault;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Delays a member's frames and keeps their order. The gateway transport makes no posts, so this imitates slow ones
 * there.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The promise carries the result.
public final class FrameDelay extends ChannelOutboundHandlerAdapter {
    private static final int MAX_HELD = 4096;

    private final InjectedFaults faults;
    private final String memberId;
    private final long openedAt = System.nanoTime();
    private final Queue<Runnable> held = new ArrayDeque<>(1);
    private boolean upgraded;

    public FrameDelay(InjectedFaults faults, String memberId) {
        this.faults = faults;
        this.memberId = memberId;
    }

    @Override
    public void write(ChannelHandlerContext context, Object frame, ChannelPromise promise) {
        // The first write is the answer to the handshake.
        long delay =
                upgraded ? faults.nextPost(memberId, openedAt).delayMillis().getAsLong() : 0;
        upgraded = true;
        if (delay == 0 && held.isEmpty()) {
            context.write(frame, promise);
            return;
        }
        held.add(() -> context.writeAndFlush(frame, promise));
        context.executor().schedule(() -> held.remove().run(), held.size() > MAX_HELD ? 0 : delay, MILLISECONDS);
    }
}
